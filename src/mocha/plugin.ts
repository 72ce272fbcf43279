import { resolve } from 'node:path';
import { stopIfOrphaned } from '../events/stop-if-orphaned.js';
import { RUN_VARIABLE, readRequest } from '../events/test-report.js';
import type { SeleniumRun } from '../reporter/selenium-run.js';
import { reportTest } from '../webdriver/report-test.js';
import { followTests } from './follow-tests.js';
import { named, type Runnable, type Runner, type Suite } from './runnable.js';

// `verify` and `repair` add this plugin to any that the project names, so each part may be called twice.
let isSetUp = false;
let isFollowing = false;
let hasFailed = false;
let run: SeleniumRun | undefined;

/** In Mocha's main process. Its workers inherit the run's folder. */
export async function mochaGlobalSetup(this: Partial<Runner>): Promise<void> {
  if (isSetUp) return;
  isSetUp = true;
  const onlyLists = process.argv.includes('--dry-run');
  if (!process.env[RUN_VARIABLE] && !onlyLists) {
    const { SeleniumRun } = await import('../reporter/selenium-run.js');
    run = SeleniumRun.begin(process.cwd(), process.argv.slice(2));
    if (run) process.env[RUN_VARIABLE] = run.folder;
  }
  this.on?.('fail', () => {
    hasFailed = true;
  });
  // No code runs for these tests, so only the runner knows of them.
  this.on?.('pending', (test) => reportTest(named(test), { outcome: 'skipped', retry: 0 }));
  if (onlyLists) this.on?.('pass', (test) => reportTest(named(test), { outcome: 'blocked', retry: 0 }));
  if (!readRequest(process.env[RUN_VARIABLE])) return;
  // The running test ends and the `after` hooks run, so that no browser is left open.
  process.once('SIGINT', () => this.abort?.());
  stopIfOrphaned();
}

export async function mochaGlobalTeardown(): Promise<void> {
  const ending = run;
  run = undefined;
  if (ending) delete process.env[RUN_VARIABLE];
  await ending?.finish(hasFailed);
}

/** In each process that runs tests. */
export const mochaHooks = {
  beforeAll(this: { test: Runnable }): void {
    const folder = process.env[RUN_VARIABLE];
    if (!folder) return;
    const request = readRequest(folder);
    if (request?.files.length) keepOnly(this.test.parent, new Set(request.files));
    if (!isFollowing) followTests(this.test, request !== undefined);
    isFollowing = true;
  },
  /** That it runs is what ends the last test. */
  afterAll(): void {},
};

/** Mocha has no way to load a file and leave its tests out. */
function keepOnly(suite: Suite, files: Set<string>): void {
  suite.tests = suite.tests.filter(({ file = '' }) => files.has(resolve(file)));
  for (const inner of suite.suites) keepOnly(inner, files);
}
