import type { Change, TestRef } from '../patch/fix-plan.js';
import type { EditedSuite, Result } from './edited-suite.js';
import { reasonOf } from './reason-of.js';
import type { SuiteTest } from './runner/step-reporter.js';

export interface Failure {
  test: TestRef;
  reason: string;
}

/** A test that passed is worse off if it is now skipped, and one that was expected to fail if it now does not. */
const RANK = { passed: 2, other: 1, failed: 0, blocked: 0 };

/**
 * What each test did with which edits. A result holds wherever the test may reach the same edits, since no other can
 * change it. Of several tries, the best counts.
 */
export class Results {
  /** Of the time that is left, what one run may take. */
  share = 1;
  private readonly known = new Map<string, Result & { tries: number }>();

  constructor(
    private readonly suite: Pick<EditedSuite, 'tests' | 'reaches' | 'run'>,
    private readonly onRun?: (tests: number, edits: number) => void,
  ) {}

  get tests(): SuiteTest[] {
    return this.suite.tests;
  }

  testsOf(tests: TestRef[]): SuiteTest[] {
    const ids = new Set(tests.map(({ id }) => id));
    return this.tests.filter(({ id }) => ids.has(id));
  }

  reachedBy(test: SuiteTest, changes: Change[]): Change[] {
    return changes.filter((change) => this.suite.reaches(test, change, change.tests));
  }

  /** Runs those of the tests that have had fewer tries with these edits. */
  async run(changes: Change[], tests: SuiteTest[], tries = 1): Promise<void> {
    const due = [...new Set(tests)].filter((test) => (this.of(test, changes)?.tries ?? 0) < tries);
    if (due.length === 0) return;
    this.onRun?.(due.length, changes.length);
    const results = await this.suite.run(changes, due, this.share);
    for (const test of this.tests) {
      const result = results.get(test.id);
      if (!result) continue;
      const earlier = this.of(test, changes);
      const best = earlier && RANK[earlier.outcome] > RANK[result.outcome] ? earlier : result;
      this.known.set(this.keyOf(test, changes), { ...best, tries: (earlier?.tries ?? 0) + 1 });
    }
  }

  /** Runs those that have not passed again, until they have had so many tries. */
  async retry(changes: Change[], tests: SuiteTest[], most: number): Promise<void> {
    for (let tries = 2; tries <= most; tries++) {
      const failed = tests.filter((test) => this.of(test, changes) && !this.passes(test, changes));
      await this.run(changes, failed, tries);
    }
  }

  of(test: SuiteTest, changes: Change[]): (Result & { tries: number }) | undefined {
    return this.known.get(this.keyOf(test, changes));
  }

  passes(test: SuiteTest, changes: Change[]): boolean {
    return this.of(test, changes)?.outcome === 'passed';
  }

  /** Whether it is known to do worse with these edits than with none. */
  isWorse(test: SuiteTest, changes: Change[]): boolean {
    const edited = this.of(test, changes);
    const plain = this.of(test, []);
    return edited !== undefined && plain !== undefined && RANK[edited.outcome] < RANK[plain.outcome];
  }

  /** There is none if the test passed, or if the time did not last for it. */
  failureOf(test: SuiteTest, changes: Change[]): Failure[] {
    const result = this.of(test, changes);
    const { entry: _, ...plain } = test;
    if (!result || result.outcome === 'passed') return [];
    return [{ test: plain, reason: reasonOf(result.errors) }];
  }

  private keyOf(test: SuiteTest, changes: Change[]): string {
    const ids = this.reachedBy(test, changes).map(({ id }) => id);
    return [test.id, ...ids.sort()].join();
  }
}
