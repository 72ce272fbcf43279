// Cucumber takes hooks only while it loads its support files. This is one, and only tells that the time has come. A
// config that is CommonJS may have a copy of our modules of its own, so it imports none of them.
(process as NodeJS.EventEmitter).emit('playwright-heal:support');

export {};
