import { lineAfter } from '../patch/apply-edits.js';
import type { Change } from '../patch/fix-plan.js';
import { SourceFile } from '../patch/source/source-file.js';
import type { Sources } from '../patch/source/sources.js';
import { unlessThrown } from '../portable/errors.js';
import { endOf, startOf } from '../syntax/nodes.js';
import { Imports } from './imports.js';
import type { TestRunner } from './runner/run-process.js';
import { startOfGroup } from './runner/select-tests.js';
import type { SuiteTest } from './runner/step-reporter.js';
import type { Target } from './write/open-targets.js';

export interface Reached {
  includes(test: SuiteTest): boolean;
  /** They are all in the edited file. */
  isLocal: boolean;
}

/** Tells which tests may go through an edit. Where the source cannot tell, a test may. */
export class Reach {
  private readonly imports: Imports;

  constructor(
    private readonly sources: Sources,
    private readonly runner: TestRunner,
    private readonly suite: SuiteTest[],
    /** By project: the set-up projects that it depends on. */
    private readonly dependencies = new Map<string, string[]>(),
  ) {
    this.imports = new Imports(sources);
  }

  /** `known` have gone through it. A rule that would miss one of them may miss others, so a wider one is taken. */
  of(change: Change, target: Target, known: SuiteTest[]): Reached {
    const { file } = change;
    const line = testLineOf(change, target);
    const holders = this.suite.filter((test) => test.file === file && test.line === line);
    const isEntry = this.suite.some(({ entry }) => entry === file);
    const rules: (Reached | false)[] = [
      holders.length > 0 && {
        includes: (test) => holders.some((holder) => this.runTogether(test, holder)),
        isLocal: isEntry,
      },
      // Playwright lets no test file import another. Mocha's share globals and root hooks, which no import shows.
      this.runner === 'Playwright' && {
        includes: ({ entry }) => (isEntry ? entry === file : this.imports.mayLoad(entry, file)),
        isLocal: isEntry,
      },
    ];
    const rule = rules.find((next) => next && known.every(next.includes));
    return rule ? this.withDependents(rule) : { includes: () => true, isLocal: false };
  }

  /** A test goes through all that its set-up projects do. */
  private withDependents(direct: Reached): Reached {
    const projects = new Set(this.suite.filter(direct.includes).map(({ project }) => project));
    const dependents = new Set<string>();
    for (const project of projects) {
      for (const [dependent, needed] of this.dependencies) {
        if (!needed.includes(project)) continue;
        dependents.add(dependent);
        projects.add(dependent);
      }
    }
    if (dependents.size === 0) return direct;
    return { includes: (test) => dependents.has(test.project) || direct.includes(test), isLocal: false };
  }

  /** The tests of a serial group build on each other, and so mostly do those of a Mocha file. */
  private runTogether(test: SuiteTest, other: SuiteTest): boolean {
    if (test.entry !== other.entry) return false;
    const isPlain = this.runner === 'Playwright' && [test, other].every(({ file, entry }) => file === entry);
    const source = isPlain && this.sources.open(test.entry);
    return !source || startOfGroup(source, test.line) === startOfGroup(source, other.line);
  }
}

/** The line that the test has now whose body holds all of a change, if one does. */
function testLineOf({ file, edits }: Change, { path, original, applied }: Target): number | undefined {
  const source = unlessThrown(() => new SourceFile(path, file, original, true));
  const lines = edits.map(({ start }) => {
    const node = source?.nodes.findLast((next) => startOf(next) <= start && start < endOf(next));
    return node && source?.testAround(node)?.loc?.start.line;
  });
  const [line] = lines;
  return line !== undefined && new Set(lines).size === 1 ? lineAfter(line, original, applied) : undefined;
}
