// A process that is exiting cannot wait for anything but a child, so this script ends an interrupted run for it.
const { SeleniumRun } = await import('../reporter/selenium-run.js');

await new SeleniumRun(JSON.parse(process.argv[2] ?? '')).finish({ status: 'interrupted', isNarrowed: true });

export {};
