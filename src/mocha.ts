export { mochaGlobalSetup, mochaGlobalTeardown, mochaHooks } from './mocha/plugin.js';
