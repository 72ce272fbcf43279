import type { Change, TestRef } from '../patch/fix-plan.js';
import { Sources } from '../patch/source/sources.js';
import { Reach, type Reached } from './reach.js';
import { resultsOf, selectTests } from './runner/select-tests.js';
import type { SuiteTest, TriedTest } from './runner/step-reporter.js';
import type { Listing, TestRuns } from './runner/test-runs.js';
import { withOverlay } from './runner/with-overlay.js';
import { movedLine, type Target, writesOf } from './write/open-targets.js';

/** What a test did with some edits. */
export interface Result extends Pick<TriedTest, 'outcome' | 'errors' | 'steps' | 'events'> {
  /** The edited files that its run never loaded. */
  unread: string[];
}

/** What a run gets beside the user's own variables and arguments. */
export interface RunSetup {
  env: NodeJS.ProcessEnv;
  args: string[];
}

const HEALING_OFF: RunSetup = { env: { HEAL_MODE: 'off' }, args: [] };

export interface EditedFiles {
  /** Opens the files of some changes, or throws if one of them may not be written. */
  open(changes: Change[]): Target[];
  /** The changes under trial that the files may hold already. A run that is not given them does without them. */
  onTrial: Change[];
}

/** A suite that can be run as it would be with some edits. Its tests have the lines of the files as they are. */
export class EditedSuite {
  readonly tests: SuiteTest[];
  private readonly byId: Map<string, SuiteTest>;
  private readonly sources: Sources;
  private readonly reach: Reach;
  private readonly reached = new Map<string, Reached>();

  /** `known` are tests that have run, and `more` are other files of projects that have. */
  static async list(
    runs: TestRuns,
    files: EditedFiles,
    known: TestRef[],
    more: Pick<TestRef, 'file' | 'project'>[] = [],
  ): Promise<EditedSuite> {
    return new EditedSuite(runs, files, await runs.list('whole', [...known, ...more]), known);
  }

  private constructor(
    private readonly runs: TestRuns,
    private readonly files: EditedFiles,
    private readonly listing: Listing,
    known: TestRef[],
  ) {
    const { root, runner = 'Playwright' } = runs.setting;
    const all = [...known.map((test) => ({ entry: test.file, ...test })), ...listing.tests];
    this.byId = new Map(
      all.map(({ id, title, file, line, project, entry }) => [id, { id, title, file, line, project, entry }]),
    );
    this.tests = [...this.byId.values()];
    this.sources = new Sources(root);
    const needed = new Map(listing.tests.map(({ project, dependencies = [] }) => [project, dependencies]));
    this.reach = new Reach(this.sources, runner, this.tests, needed);
  }

  /** `known` are the tests that have gone through the change. */
  reaches(test: SuiteTest, change: Change, known: TestRef[]): boolean {
    let reached = this.reached.get(change.id);
    if (!reached) {
      const target = this.files.open([change]).find(({ file }) => file === change.file) as Target;
      reached = this.reach.of(
        change,
        target,
        known.flatMap(({ id }) => this.byId.get(id) ?? []),
      );
      if (this.listing.error && !reached.isLocal) throw this.listing.error;
      this.reached.set(change.id, reached);
    }
    return reached.includes(test);
  }

  /**
   * Runs tests with exactly these changes, by default with healing off, in a share of the time that is left. Gives the results by
   * id, also of the tests that had to run with them. A test for which the time did not last has none.
   */
  async run(changes: Change[], tests: SuiteTest[], share = 1, setup = HEALING_OFF): Promise<Map<string, Result>> {
    const targets = this.files.open(changes);
    const writes = writesOf(targets, changes, this.files.onTrial);
    const move = (file: string, line: number): number => {
      const target = targets.find((next) => next.file === file);
      return target ? movedLine(line, target, changes, this.files.onTrial) : line;
    };
    const { files, projects } = selectTests(tests, this.sources, this.tests);
    const places = files.map(({ file, line }) => ({ file, line: line && move(file, line) }));
    const { result, unread: paths } = await withOverlay(writes, (env) =>
      this.runs.run({ files: places, projects, env: { ...env, ...setup.env } }, share * this.runs.leftMs, {
        last: setup.args,
      }),
    );
    const unread = targets.filter(({ path }) => paths.includes(path)).map(({ file }) => file);
    const byEntry = new Map<string, TriedTest[]>();
    for (const tried of result.tests) byEntry.set(tried.entry, [...(byEntry.get(tried.entry) ?? []), tried]);
    const wanted = new Set(tests.map(({ id }) => id));
    const results = new Map<string, Result>();
    for (const test of this.tests.filter(({ entry, id }) => byEntry.has(entry) || wanted.has(id))) {
      const own = resultsOf({ ...test, line: move(test.file, test.line) }, byEntry.get(test.entry) ?? []);
      const {
        outcome = 'blocked',
        errors = [],
        steps = [],
        events = [],
      } = own.find((next) => next.outcome !== 'passed') ?? own[0] ?? {};
      if (outcome !== 'blocked' || (wanted.has(test.id) && !result.isCutShort))
        results.set(test.id, { outcome, errors, steps, events, unread });
    }
    return results;
  }
}
