import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Trial } from '../../events/trial.js';
import { TRIAL_VARIABLE } from '../../events/trial.js';
import type { Change, Fix, TestRef } from '../../patch/fix-plan.js';
import { EMPTY_PLAN } from '../../patch/fix-plan.js';
import { Sources } from '../../patch/source/sources.js';
import { EditedSuite } from '../../repair/edited-suite.js';
import type { RunOptions, TestRunner } from '../../repair/runner/run-process.js';
import { selectTests } from '../../repair/runner/select-tests.js';
import type { SortedArguments } from '../../repair/runner/sort-arguments.js';
import type { SuiteTest, TriedTest } from '../../repair/runner/step-reporter.js';
import { TestRuns } from '../../repair/runner/test-runs.js';
import { openTargets, type Target, writesOf } from '../../repair/write/open-targets.js';
import { writeAll } from '../../repair/write/write-all.js';
import type { ProjectPaths } from '../locate-project.js';
import { printable } from '../show-change.js';
import type { Attempt } from './attempt.js';

const SEARCH_SHARE = 0.7; // Of the time that is allowed. The rest is kept for the proof.

export interface Setting extends ProjectPaths, Pick<RunOptions, 'config' | 'signal'> {
  forRunner: SortedArguments;
  /** For what the workers are told and share. */
  scratch: string;
  limitMs: number;
  allowDirty: boolean | undefined;
  /** Shows progress. */
  write(text: string): void;
}

/** How each runner is told to run each test once, and to use one process. */
const FLAGS = {
  Playwright: { once: ['--retries=0', '--repeat-each=1'], serial: ['--workers=1'] },
  Mocha: { once: ['--retries=0'], serial: ['--no-parallel'] },
  WebdriverIO: { once: ['--mochaOpts.retries=0', '--specFileRetries=0'], serial: ['--maxInstances=1'] },
} satisfies Record<TestRunner, object>;

/** What `repair` does to the project: it runs its tests, and in the end writes its files. */
export class Runner {
  readonly runs: TestRuns;
  private suite: Promise<EditedSuite> | undefined;

  constructor(readonly setting: Setting) {
    this.runs = new TestRuns({ ...setting, isBrief: true, onOutput: setting.write });
  }

  /** The arguments with which no test is retried or repeated. */
  get onceEach(): string[] {
    return FLAGS[this.setting.runner].once;
  }

  /** The whole suite, which is listed only once. */
  suiteWith(attempts: Attempt[]): Promise<EditedSuite> {
    const known = attempts.map(({ test, entry }) => ({ ...test, entry }));
    this.suite ??= EditedSuite.list(this.runs, { open: (changes) => this.open(changes), onTrial: [] }, known);
    return this.suite;
  }

  say(line: string): void {
    this.setting.write(`${printable(line)}\n`);
  }

  /** Those of these tests that the user's arguments choose. */
  async chosenAmong(known: TestRef[]): Promise<SuiteTest[]> {
    const { tests, error } = await this.runs.list('chosen', known);
    if (error) throw error;
    const ids = new Set(known.map(({ id }) => id));
    return tests.filter(({ id }) => ids.has(id));
  }

  /** The environment of a run that changes no memory. Its workers find `orders` in the file that `variable` names. */
  envWith(variable: string, orders: object): Record<string, string> {
    const file = join(this.setting.scratch, `${variable}.json`);
    writeFileSync(file, JSON.stringify(orders));
    return { [variable]: file, HEAL_MEMORY: 'read-only', HEAL_MODE: '' };
  }

  /** Runs tests with healing on and proposals tried: those that are given, or else the user's choice. */
  async tryOut(tests: SuiteTest[] | undefined, trial: Trial): Promise<TriedTest[]> {
    const { forRunner, root, runner, limitMs } = this.setting;
    const { choosing, titles, projects } = forRunner;
    const env = this.envWith(TRIAL_VARIABLE, trial);
    const first = [...(tests ? [] : [...choosing, ...projects]), ...titles];
    // An agent answers one step at a time, and a pause that waited its turn would run out.
    const last = [...this.onceEach, ...(trial.agent ? FLAGS[runner].serial : [])];
    const forProof = Number.isFinite(limitMs) ? (1 - SEARCH_SHARE) * limitMs : 0;
    const selection = { ...selectTests(tests ?? [], new Sources(root)), env };
    return (await this.runs.run(selection, this.runs.leftMs - forProof, { first, last })).tests;
  }

  /** Writes changes for good, all or none. */
  write(changes: Change[]): void {
    writeAll(writesOf(this.open(changes), changes));
  }

  open(changes: Change[]): Target[] {
    const { root, allowDirty } = this.setting;
    return openTargets({ ...EMPTY_PLAN, fixes: changes as Fix[] }, changes, root, allowDirty);
  }
}
