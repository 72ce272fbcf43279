// A process that is exiting cannot wait for anything but a child, so this script ends an interrupted run for it.
const { WebDriverRun } = await import('../reporter/webdriver-run.js');

await new WebDriverRun(JSON.parse(process.argv[2] ?? '')).finish({ status: 'interrupted', isNarrowed: true });

export {};
