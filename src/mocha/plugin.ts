import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runKey } from '../events/run-key.js';
import { RunNotes } from '../events/run-notes.js';
import { stopIfOrphaned } from '../events/stop-if-orphaned.js';
import { RUN_VARIABLE, readRequest } from '../events/test-report.js';
import { unlessThrown } from '../portable/errors.js';
import type { SeleniumRun } from '../reporter/selenium-run.js';
import { idOf, reportTest, titlePathOf } from '../webdriver/report-test.js';
import { followTests } from './follow-tests.js';
import { onInterruption } from './on-interruption.js';
import { named, numberNamesakes, type Runnable, type Runner, type Suite, testsIn } from './runnable.js';

// `verify` and `repair` add this plugin to any that the project names, so each part may be called twice.
let isSetUp = false;
let hasFailed = false;
let hasOnly = false;
let run: SeleniumRun | undefined;
let stopGuarding: (() => void) | undefined;

// A worker has no global set-up, and the run's folder is named before it starts.
followMocha();

/** In Mocha's main process. Its workers inherit the run's folder. */
export async function mochaGlobalSetup(this: Partial<Runner>): Promise<void> {
  if (isSetUp) return;
  isSetUp = true;
  // Also in a run that `verify` or `repair` has started.
  runKey();
  const onlyLists = process.argv.includes('--dry-run');
  if (!process.env[RUN_VARIABLE] && !onlyLists) {
    const { SeleniumRun } = await import('../reporter/selenium-run.js');
    run = await SeleniumRun.begin(process.cwd());
    if (run) {
      process.env[RUN_VARIABLE] = run.start.folder;
      stopGuarding = onInterruption(finishInterrupted);
    }
  }
  followMocha();
  // `.only` has yet to take the other tests away.
  if (this.suite) numberNamesakes(this.suite);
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
  const ending = run;
  run = undefined;
  stopGuarding?.();
  if (ending) delete process.env[RUN_VARIABLE];
  await ending?.finish({ status: hasFailed ? 'failed' : 'passed', isNarrowed: hasOnly });
}

/** In each process that runs tests. */
export const mochaHooks = {
  /** For a Mocha that a program of the user's has started. */
  beforeAll(this: { test: Runnable }): void {
    follow(this.test);
  },
  /** That it runs is what ends the last test. */
  afterAll(): void {},
};

/** Root hooks run in the order of `--require`, so to wait for our own would miss those before it. */
function followMocha(): void {
  if (!process.env[RUN_VARIABLE]) return;
  const load = (): Runnable => createRequire(realpathSync(process.argv[1] ?? ''))('mocha').Runnable.prototype;
  const sample = unlessThrown(load);
  if (sample) follow(sample);
}

function follow(sample: Runnable): void {
  const folder = process.env[RUN_VARIABLE];
  if (!folder) return;
  const request = readRequest(folder);
  followTests(sample, request !== undefined, (root) => {
    numberNamesakes(root);
    // Whichever of these gets no report was left out, by whatever means.
    const due = testsIn(root).flatMap((test) => (test.isPending() ? [] : named(test)));
    new RunNotes(folder).declare(due.map((test) => ({ id: idOf(test), file: titlePathOf(test)[0] ?? '' })));
    if (request?.files.length) keepOnly(root, new Set(request.files));
  });
}

function finishInterrupted(): void {
  if (!run) return;
  const script = fileURLToPath(new URL('finish-interrupted.js', import.meta.url));
  spawnSync(process.execPath, [script, JSON.stringify(run.start)], { stdio: ['ignore', 'ignore', 'inherit'] });
  run = undefined;
}

/** Mocha has no way to load a file and leave its tests out. */
function keepOnly(suite: Suite, files: Set<string>): void {
  suite.tests = suite.tests.filter(({ file = '' }) => files.has(resolve(file)));
  for (const inner of suite.suites) keepOnly(inner, files);
}
