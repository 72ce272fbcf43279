import type { TestRef } from '../../patch/fix-plan.js';
import type { ExplainedError } from '../../portable/errors.js';
import { runMocha } from './run-mocha.js';
import { runPlaywright } from './run-playwright.js';
import { couldNotRun, type RunOptions, type Selection } from './run-process.js';
import { runWdio } from './run-wdio.js';
import type { SortedArguments } from './sort-arguments.js';
import type { TriedRun, TriedTest } from './step-reporter.js';

export interface RunsSetting extends Omit<RunOptions, 'runnerArgs' | 'limitMs'> {
  forRunner: SortedArguments;
  /** For all the runs together. */
  limitMs?: number;
}

/** The tests of a suite. If it could not all be listed, `error` says why. */
export interface Listing {
  tests: TriedTest[];
  error?: ExplainedError;
}

const LIST = {
  Playwright: ['--list', '--pass-with-no-tests'],
  Mocha: ['--dry-run', '--no-parallel'],
  WebdriverIO: ['--mochaOpts.dryRun'],
};
const RUN = { Playwright: runPlaywright, Mocha: runMocha, WebdriverIO: runWdio };

/** Every run of the tests that one command makes, and the time that they have. */
export class TestRuns {
  /** Some run was cut short or left out, for lack of time. */
  ranOutOfTime = false;
  private spentMs = 0;

  constructor(readonly setting: RunsSetting) {}

  /** Only the time of runs counts, and not that of the user's answers. */
  get leftMs(): number {
    return (this.setting.limitMs ?? Number.POSITIVE_INFINITY) - this.spentMs;
  }

  /**
   * `whole` leaves out all arguments that narrow the suite but projects and exclusions. It also has the tests that
   * are `known`, whose projects or files may be ones that run only when they are named.
   */
  async list(scope: 'chosen' | 'whole', known: Pick<TestRef, 'file' | 'project'>[]): Promise<Listing> {
    const { forRunner, runner = 'Playwright' } = this.setting;
    const { choosing, titles, projects, always } = forRunner;
    const runnerArgs = [
      ...(scope === 'chosen' ? [...choosing, ...titles] : []),
      ...projects,
      ...always,
      ...LIST[runner],
    ];
    const listed = (selection: Selection): Promise<TriedRun> =>
      this.start(selection, { runnerArgs, isBrief: true, onOutput: undefined });
    const usual = await listed({ files: [], projects: [] });
    const isListed = ({ file, project }: (typeof known)[number]): boolean =>
      usual.tests.some((test) => test.project === project && (runner === 'Playwright' || test.file === file));
    const missing = projects.length > 0 ? [] : known.filter((test) => !isListed(test));
    const files = runner !== 'Playwright' || usual.errors.length > 0 ? missing.map(({ file }) => ({ file })) : [];
    const more = missing.length > 0 && (await listed({ files, projects: missing.map(({ project }) => project) }));
    const tests = new Map([...usual.tests, ...(more ? more.tests : [])].map((test) => [test.id, test]));
    // Mocha takes it for an error that its config names no file. A file that does not load stops every run of it.
    const [error] = runner === 'Mocha' ? [] : usual.errors;
    return { tests: [...tests.values()], error: error === undefined ? undefined : this.couldNotRun(error) };
  }

  /** `args` stand around the user's own. A run that `isCutShort` has the results that it had by then. */
  async run(
    selection: Selection,
    limitMs: number,
    args: { first?: string[]; last?: string[] } = {},
  ): Promise<{ tests: TriedTest[]; isCutShort: boolean }> {
    const limit = Math.floor(limitMs);
    this.ranOutOfTime ||= limit <= 0;
    if (limit <= 0) return { tests: [], isCutShort: true };
    const runnerArgs = [...(args.first ?? []), ...this.setting.forRunner.always, ...(args.last ?? [])];
    const began = performance.now();
    const { tests, errors } = await this.start(selection, {
      runnerArgs,
      limitMs: Number.isFinite(limit) ? limit : undefined,
    });
    const took = performance.now() - began;
    this.spentMs += took;
    const isCutShort = took >= limit;
    this.ranOutOfTime ||= isCutShort;
    // An error outside any test is fatal, if it has kept them all from running.
    const [error] = errors;
    if (error !== undefined && !isCutShort && tests.every(({ outcome }) => outcome === 'blocked'))
      throw this.couldNotRun(error);
    return { tests, isCutShort };
  }

  private start(selection: Selection, options: Partial<RunOptions>): Promise<TriedRun> {
    const run = RUN[this.setting.runner ?? 'Playwright'];
    return run(selection, { ...this.setting, limitMs: undefined, ...options });
  }

  private couldNotRun(error: string): ExplainedError {
    return couldNotRun(this.setting.runner ?? 'Playwright', error.trim());
  }
}
