import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Trial } from '../../events/trial.js';
import { TRIAL_VARIABLE } from '../../events/trial.js';
import type { Change, Fix, TestRef } from '../../patch/fix-plan.js';
import { EMPTY_PLAN } from '../../patch/fix-plan.js';
import { ExplainedError } from '../../portable/errors.js';
import { rerunTests, resultsOf, runTests } from '../../repair/runner/rerun-tests.js';
import type { RunOptions, TestRunner } from '../../repair/runner/run-process.js';
import type { SortedArguments } from '../../repair/runner/sort-arguments.js';
import type { TriedRun, TriedTest } from '../../repair/runner/step-reporter.js';
import type { Target } from '../../repair/write/open-targets.js';
import { openTargets, withCurrentLine, writesOf } from '../../repair/write/open-targets.js';
import { whileWritten, writeAll } from '../../repair/write/write-all.js';
import type { ProjectPaths } from '../locate-project.js';
import { printable } from '../show-change.js';
import { REPAIR } from '../thresholds.js';

export interface Setting extends ProjectPaths, Pick<RunOptions, 'config' | 'signal'> {
  forRunner: SortedArguments;
  /** For Playwright's output, so that the traces of the user's last run stay. */
  scratch: string;
  limitMs: number;
  allowDirty: boolean | undefined;
  /** Shows progress. */
  write(text: string): void;
}

/** How each runner is told to list its tests, to run each once, to use one process, and to leave the user's files alone. */
const FLAGS = {
  Playwright: {
    list: ['--list'],
    once: ['--retries=0', '--repeat-each=1'],
    serial: ['--workers=1'],
    apart: (scratch: string) => [`--output=${join(scratch, 'output')}`, '--update-snapshots=none'],
  },
  Mocha: { list: ['--dry-run', '--no-parallel'], once: ['--retries=0'], serial: ['--no-parallel'], apart: () => [] },
} satisfies Record<TestRunner, object>;

/** Every run of the tests that `repair` makes, and the time that they have. */
export class Runner {
  private spentMs = 0;
  /** Some run was cut short or left out, for lack of time. */
  ranOutOfTime = false;

  get wasProofCutShort(): boolean {
    return this.spentMs >= this.setting.limitMs;
  }

  constructor(readonly setting: Setting) {}

  say(line: string): void {
    this.setting.write(`${printable(line)}\n`);
  }

  /** The tests that the user's arguments choose. `whole` leaves out all that narrows them but projects and exclusions. */
  async list(scope: 'chosen' | 'whole'): Promise<TriedTest[]> {
    const { choosing, titles, projects, always } = this.setting.forRunner;
    const { limitMs: _, ...setting } = this.setting;
    const narrowing = scope === 'chosen' ? [...choosing, ...titles] : [];
    const runnerArgs = [...narrowing, ...projects, ...always, ...FLAGS[setting.runner].list];
    return checked(await runTests({ ...setting, runnerArgs }), setting.runner).tests;
  }

  /** Runs tests with healing on and proposals tried: those that are given, or else the user's choice. */
  tryOut(tests: TestRef[] | undefined, trial: Trial): Promise<TriedTest[]> {
    const { choosing, titles, projects } = this.setting.forRunner;
    const file = join(this.setting.scratch, 'trial.json');
    writeFileSync(file, JSON.stringify(trial));
    const env = { [TRIAL_VARIABLE]: file, HEAL_MEMORY: 'read-only', HEAL_MODE: '' };
    const args = [...(tests ? [] : [...choosing, ...projects]), ...titles];
    // An agent answers one step at a time, and a pause that waited its turn would run out.
    const flags = FLAGS[this.setting.runner];
    const once = [...flags.once, ...(trial.agent ? flags.serial : [])];
    return this.timed(REPAIR.searchShare, args, once, (options) =>
      tests ? rerunTests(tests, options, env) : runTests(options, env),
    );
  }

  /** Runs tests with healing off while these changes are written. Gives the ids of those that pass. */
  async passingWith(changes: Change[], tests: TestRef[]): Promise<Set<string>> {
    if (tests.length === 0) return new Set();
    const { reportDir, signal } = this.setting;
    const targets = this.open(changes);
    const moved = tests.map((test) => withCurrentLine(test, targets, changes));
    const tried = await whileWritten(writesOf(targets, changes), reportDir, signal, () =>
      this.timed(1, [], [], (options) => rerunTests(moved, options)),
    );
    const passes = (test: TestRef): boolean => {
      const results = resultsOf(test, { tests: tried, errors: [] });
      return results.length > 0 && results.every(({ outcome }) => outcome === 'passed');
    };
    return new Set(moved.filter(passes).map(({ id }) => id));
  }

  /** Writes changes for good, all or none. */
  write(changes: Change[]): void {
    writeAll(writesOf(this.open(changes), changes), this.setting.reportDir).keep();
  }

  private open(changes: Change[]): Target[] {
    const { root, allowDirty } = this.setting;
    return openTargets({ ...EMPTY_PLAN, fixes: changes as Fix[] }, changes, root, allowDirty);
  }

  /** Only the time of runs counts, and not that of the user's answers. */
  private async timed(
    share: number,
    first: string[],
    last: string[],
    run: (options: RunOptions) => Promise<TriedRun>,
  ): Promise<TriedTest[]> {
    const { runner, limitMs, scratch, forRunner, write } = this.setting;
    const left = Math.round(share * limitMs - this.spentMs);
    this.ranOutOfTime ||= left <= 0;
    if (left <= 0) return [];
    const runnerArgs = [...first, ...FLAGS[runner].apart(scratch), ...forRunner.always, ...last];
    const limit = { limitMs: Number.isFinite(left) ? left : undefined };
    const began = performance.now();
    const tried = await run({ ...this.setting, ...limit, runnerArgs, isBrief: true, onOutput: write });
    const took = performance.now() - began;
    this.spentMs += took;
    this.ranOutOfTime ||= took >= left;
    return took >= left ? tried.tests : checked(tried, runner, true).tests;
  }
}

/** An error outside any test is fatal, if it has kept them all from running. */
function checked(run: TriedRun, runner: TestRunner, hasRun = false): TriedRun {
  const [error] = run.errors;
  if (error === undefined || (hasRun && run.tests.some(({ outcome }) => outcome !== 'blocked'))) return run;
  throw new ExplainedError(`${runner} could not run the tests, and nothing was changed.\n\n${error.trim()}`);
}
