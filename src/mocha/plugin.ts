import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runKey } from '../events/run-key.js';
import { stopIfOrphaned } from '../events/stop-if-orphaned.js';
import { RUN_VARIABLE, readRequest } from '../events/test-report.js';
import { unlessThrown } from '../portable/errors.js';
import { beginRun, type FinishRun } from '../webdriver/begin-run.js';
import { reportTest } from '../webdriver/report-test.js';
import { followSuite } from './follow-suite.js';
import { named, numberDuplicateTitles, type Runnable, type Runner } from './runnable.js';

// `verify` and `repair` add this plugin to any that the project names, so each part may be called twice.
let isSetUp = false;
let hasFailed = false;
let hasOnly = false;
let finishRun: FinishRun | undefined;

// A worker has no global set-up, and the run's folder is named before it starts.
followMocha();

/** In Mocha's main process. */
export async function mochaGlobalSetup(this: Partial<Runner>): Promise<void> {
  if (isSetUp) return;
  isSetUp = true;
  // Also in a run that `verify` or `repair` has started.
  runKey();
  const onlyLists = process.argv.includes('--dry-run');
  if (!process.env[RUN_VARIABLE] && !onlyLists) finishRun = await beginRun(process.cwd());
  followMocha();
  // `.only` has yet to take the other tests away.
  if (this.suite) numberDuplicateTitles(this.suite);
  this.on?.('start', () => {
    hasOnly = this.suite?.hasOnly() === true;
  });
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
  await finishRun?.({ status: hasFailed ? 'failed' : 'passed', isNarrowed: hasOnly, isMocha: true });
}

/** In each process that runs tests. */
export const mochaHooks = {
  /** For a Mocha that a program of the user's has started. */
  beforeAll(this: { test: Runnable }): void {
    followSuite(this.test);
  },
  /** That it runs is what ends the last test. */
  afterAll(): void {},
};

/** Root hooks run in the order of `--require`, so to wait for our own would miss those before it. */
function followMocha(): void {
  if (!process.env[RUN_VARIABLE]) return;
  const load = (): Runnable => createRequire(realpathSync(process.argv[1] ?? ''))('mocha').Runnable.prototype;
  const sample = unlessThrown(load);
  if (sample) followSuite(sample);
}
