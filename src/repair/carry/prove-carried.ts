import type { CarriedEdit, StepSite, TestRef } from '../../patch/fix-plan.js';
import { reasonOf } from '../reason-of.js';
import type { TriedTest } from '../runner/step-reporter.js';

const MAX_ROUNDS = 6; // Each runs the tests again, with fewer carried edits. Flaky tests could go on for long.
const MAX_PROBES = 8; // Each is a run without one carried edit, in which a test waits for its whole timeout.

/** Runs test files with healing off and exactly these edits. Its paths are relative, and its lines those of the edits. */
export type Trial = (edits: CarriedEdit[], files: string[]) => Promise<TriedTest[]>;

export interface Unproven {
  edit: CarriedEdit;
  reason: string;
  test?: TestRef;
}

/**
 * Tells which edits are not proven. The others were last run together with no other: a test found an element through
 * each, every test that reached one passed, and no test failed that passes without them.
 */
export async function proveCarried(edits: CarriedEdit[], trial: Trial): Promise<Unproven[]> {
  const judge = new Judge(edits, trial);
  const unproven: Unproven[] = [];
  for (let round = 0, left = edits; left.length > 0; round++) {
    const dropped =
      round < MAX_ROUNDS
        ? await judge.faultsOf(left)
        : left.map((edit) => ({ edit, reason: 'the results kept changing.' }));
    if (dropped.length === 0) break;
    unproven.push(...dropped);
    left = left.filter((edit) => !dropped.some((fault) => fault.edit === edit));
  }
  return unproven.sort((a, b) => edits.indexOf(a.edit) - edits.indexOf(b.edit));
}

class Judge {
  readonly #runs = new Map<string, TriedTest[]>();
  /** The ids of tests that failed on an edit's old token when only that edit was left out. */
  readonly #neededBy = new Map<CarriedEdit, string[]>();
  readonly #files: string[];

  constructor(
    edits: CarriedEdit[],
    private readonly trial: Trial,
  ) {
    this.#files = edits.flatMap(({ testFiles }) => testFiles);
  }

  async faultsOf(edits: CarriedEdit[]): Promise<Unproven[]> {
    const tests = await this.#run(edits, this.#files);
    const failed = tests.filter(({ outcome }) => outcome === 'failed');
    const blamed = blame(edits, failed, (edit, test) => this.#reaches(edit, test));
    if (blamed.length > 0) return blamed;

    const passed = tests.filter(({ outcome }) => outcome === 'passed');
    const isUnseen = (edit: CarriedEdit): boolean => !this.#isShownToWork(edit, passed);
    if (edits.some(isUnseen)) await this.#probe(edits, edits.filter(isUnseen), passed);
    const unseen = edits.filter(isUnseen);
    if (unseen.length > 0) return unseen.map((edit) => ({ edit, reason: 'no passing test found an element with it.' }));

    // A look such as `isVisible()` is no step, but can send a test another way.
    const before = await this.#run([], filesOf(failed));
    const broken = failed.filter(({ id }) =>
      before.some((test) => test.id === id && /^(passed|other)$/.test(test.outcome)),
    );
    const importing = blame(edits, broken, ({ testFiles }, { entry }) => testFiles.includes(entry));
    return importing.length > 0 ? importing : blame(edits, broken, () => true);
  }

  #reaches(edit: CarriedEdit, test: TriedTest): boolean {
    return stepsAt(edit, test, ['needs', 'other']).length > 0 || this.#isNeeded(edit, test);
  }

  #isNeeded(edit: CarriedEdit, { id }: TriedTest): boolean {
    return this.#neededBy.get(edit)?.includes(id) ?? false;
  }

  #isShownToWork(edit: CarriedEdit, tests: TriedTest[]): boolean {
    const finds = (test: TriedTest): boolean =>
      this.#isNeeded(edit, test) || stepsAt(edit, test, ['needs', 'twin']).some(({ passed }) => passed);
    return tests.some((test) => this.#reaches(edit, test)) && tests.some(finds);
  }

  /** Playwright reports no step for a read such as `textContent()`. Such a locator shows by being missed. */
  async #probe(edits: CarriedEdit[], unseen: CarriedEdit[], passed: TriedTest[]): Promise<void> {
    const failingWithout = async (out: CarriedEdit[], files: string[]): Promise<TriedTest[]> => {
      const rest = edits.filter((edit) => !out.includes(edit));
      const tests = await this.#run(rest, files);
      return tests.filter(({ id, outcome }) => outcome === 'failed' && passed.some((test) => test.id === id));
    };
    const missing = await failingWithout(unseen, this.#files);
    for (const edit of unseen) {
      const files = filesOf(missing).filter((file) => edit.testFiles.includes(file));
      if (files.length === 0 || this.#neededBy.has(edit) || this.#neededBy.size >= MAX_PROBES) continue;
      const failing = unseen.length === 1 ? missing : await failingWithout([edit], files);
      const missesIt = ({ errors }: TriedTest): boolean =>
        edit.renames.some(({ from }) => errors.join().includes(from));
      this.#neededBy.set(
        edit,
        failing.filter(missesIt).map(({ id }) => id),
      );
    }
  }

  async #run(edits: CarriedEdit[], files: string[]): Promise<TriedTest[]> {
    const distinct = [...new Set(files)].sort();
    const key = JSON.stringify([edits.map(({ id }) => id), distinct]);
    const tests = this.#runs.get(key) ?? (distinct.length > 0 ? await this.trial(edits, distinct) : []);
    this.#runs.set(key, tests);
    return tests;
  }
}

const filesOf = (tests: TriedTest[]): string[] => tests.map(({ entry }) => entry);

function blame(
  edits: CarriedEdit[],
  failed: TriedTest[],
  concerns: (edit: CarriedEdit, test: TriedTest) => boolean,
): Unproven[] {
  return edits.flatMap((edit) => {
    const culprit = failed.find((test) => concerns(edit, test));
    if (!culprit) return [];
    const { id, title, file, line, project, errors } = culprit;
    return { edit, reason: reasonOf(errors), test: { id, title, file, line, project } };
  });
}

/** The steps of a test that ran at some of an edit's sites, with its new text. */
function stepsAt(edit: CarriedEdit, test: TriedTest, roles: StepSite['role'][]): TriedTest['steps'] {
  const isItsTest = edit.testLine === undefined || (test.file === edit.file && test.line === edit.testLine);
  const sites = edit.steps.filter(({ role }) => roles.includes(role) && (isItsTest || role === 'twin'));
  return test.steps.filter(
    ({ file, line, shown }) =>
      sites.some((site) => site.file === file && site.line <= line && line <= site.endLine) &&
      edit.words.every((word) => shown.includes(word)),
  );
}
