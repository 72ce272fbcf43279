import type { Change, TestRef } from '../patch/fix-plan.js';
import type { Failure, Results } from './results.js';
import type { SuiteTest } from './runner/step-reporter.js';

const FIRST_SHARE = 0.7; // Of the time that is left. If a proof does not end in it, the rest is for fewer edits.
/** How often a test must fail before that counts against an edit. Any test of a suite may be flaky. */
const TRIES = { ofMended: 2, ofOthers: 3 };

/** An edit, and the tests that fail without it. */
export interface Claim {
  change: Change;
  tests: TestRef[];
  /** It is said to mend all of these. Otherwise it is said to mend those that pass, and there must be one. */
  isForAll: boolean;
}

/** Why an edit is not proven. `failed` is about tests that it should mend, and `breaks` about one that passes without it. */
export interface Fault {
  kind: 'failed' | 'breaks' | 'unread' | 'time';
  failures: Failure[];
}

export type Faults = Map<Change, Fault>;

export const NOT_LOADED =
  'The runner never loaded the edited file. If the tests are compiled first, apply the edit, build and run them.';

const OUT_OF_TIME: Fault = { kind: 'time', failures: [] };

/**
 * Edits are proven if, with exactly these edits and healing off, the tests that they mend pass, and so does every test
 * that may reach them, unless it fails without them too. The runner must have loaded each edited text.
 */
export class Proof {
  constructor(private readonly results: Results) {}

  /** Runs all the tests that these edits concern at once, so that the app and its set-up are started only once. */
  async runAll(claims: Claim[], failing: Set<string>): Promise<SuiteTest[]> {
    const tests = [...this.results.testsOf(claims.flatMap((claim) => claim.tests)), ...this.othersOf(claims, failing)];
    const changes = claims.map(({ change }) => change);
    this.results.share = 1;
    await this.results.run(changes, tests);
    return tests;
  }

  /** Gives the edits that are not proven. `failing` are the ids of tests that are known to fail without them. */
  async faultsOf(claims: Claim[], failing: Set<string>): Promise<Faults> {
    // Dropping an edit calls for another run of the rest, so the first attempt leaves time for that.
    const first = await this.settle(claims, failing, FIRST_SHARE);
    if (![...first.values()].includes(OUT_OF_TIME)) return first;
    const second = await this.settle(claims, failing, 1);
    return second.size <= first.size ? second : first;
  }

  /** The ids of the tests that pass with these edits, and the tests that they break. */
  async outcomeWith(claims: Claim[], failing: Set<string>): Promise<{ passing: Set<string>; broken: TestRef[] }> {
    const changes = claims.map(({ change }) => change);
    const tests = await this.runAll(claims, failing);
    await this.results.retry(changes, this.results.testsOf(claims.flatMap((claim) => claim.tests)), TRIES.ofMended);
    const broken = await this.brokenAmong(this.othersOf(claims, failing), changes);
    return { passing: new Set(tests.filter((test) => this.results.passes(test, changes)).map(({ id }) => id)), broken };
  }

  /** Drops edits until the rest hold together. */
  private async settle(claims: Claim[], failing: Set<string>, share: number): Promise<Faults> {
    this.results.share = share;
    const faults: Faults = new Map();
    for (;;) {
      const left = claims.filter(({ change }) => !faults.has(change));
      const dropped = claims.filter(({ change }) => faults.has(change));
      const changes = left.map(({ change }) => change);
      const unmended = await this.unmended(left, dropped);
      const found =
        unmended.size > 0 ? unmended : await this.breaking(changes, this.othersOf(claims, failing, changes));
      if (found.size === 0) return faults;
      for (const [change, fault] of found) faults.set(change, fault);
    }
  }

  private async unmended(claims: Claim[], dropped: Claim[]): Promise<Faults> {
    const changes = claims.map(({ change }) => change);
    // A test that also needs a dropped edit decides about another only if that has no other test.
    const lost = new Set(dropped.flatMap(({ tests }) => tests.map(({ id }) => id)));
    const cases = claims.map(({ change, tests, isForAll }) => {
      const hopeful = tests.filter(({ id }) => !lost.has(id));
      return { change, isForAll, tests: this.results.testsOf(hopeful.length > 0 ? hopeful : tests) };
    });
    type Case = (typeof cases)[number];
    const passes = (test: SuiteTest): boolean => this.results.passes(test, changes);
    const isUnread = ({ change, tests }: Case): boolean => {
      const results = tests.flatMap((test) => this.results.of(test, changes) ?? []);
      const ran = results.filter(({ outcome }) => outcome !== 'blocked');
      return ran.length > 0 && ran.every(({ unread }) => unread.includes(change.file));
    };
    const isUnmended = ({ tests, isForAll }: Case): boolean =>
      !tests.some(passes) || (isForAll && !tests.every(passes));

    await this.results.run(
      changes,
      cases.flatMap(({ tests }) => tests),
    );
    const doubted = cases.filter((next) => isUnmended(next) && !isUnread(next));
    await this.results.retry(
      changes,
      doubted.flatMap(({ tests }) => tests),
      TRIES.ofMended,
    );
    const faulty = cases.filter((next) => isUnmended(next) || isUnread(next));
    // An edit that has mended some test may fail in another only because of one that has mended none.
    const worst = faulty.filter(({ tests }) => !tests.some(passes));
    return new Map(
      (worst.length > 0 ? worst : faulty).map((next): [Change, Fault] => {
        if (isUnread(next)) return [next.change, { kind: 'unread', failures: [] }];
        const failures = next.tests.flatMap((test) => this.results.failureOf(test, changes));
        const isDecided = next.tests.every((test) => this.results.of(test, changes));
        return [next.change, isDecided ? { kind: 'failed', failures } : OUT_OF_TIME];
      }),
    );
  }

  private async breaking(changes: Change[], others: SuiteTest[]): Promise<Faults> {
    await this.results.run(changes, others);
    const faults: Faults = new Map();
    for (const test of await this.brokenAmong(others, changes)) {
      const suspects = this.results.reachedBy(test, changes);
      if (suspects.some((change) => faults.has(change))) continue;
      const failures = this.results.failureOf(test, changes);
      for (const change of await this.culpritsOf(test, suspects)) faults.set(change, { kind: 'breaks', failures });
    }
    if (faults.size > 0) return faults;
    const isOpen = (test: SuiteTest): boolean =>
      !this.results.of(test, changes) || (!this.results.passes(test, changes) && !this.results.of(test, []));
    const untried = others.filter(isOpen).flatMap((test) => this.results.reachedBy(test, changes));
    return new Map(untried.map((change) => [change, OUT_OF_TIME]));
  }

  private async brokenAmong(tests: SuiteTest[], changes: Change[]): Promise<SuiteTest[]> {
    const doubted = tests.filter((test) => this.results.of(test, changes) && !this.results.passes(test, changes));
    await this.results.run([], doubted);
    const isBroken = (test: SuiteTest): boolean => this.results.isWorse(test, changes);
    await this.results.retry(changes, doubted.filter(isBroken), TRIES.ofOthers);
    return doubted.filter(isBroken);
  }

  /** Finds by halving the edit with which a test begins to fail. If the time ends first, several are left. */
  private async culpritsOf(test: SuiteTest, suspects: Change[]): Promise<Change[]> {
    let good = 0;
    let bad = suspects.length;
    while (bad - good > 1) {
      const middle = Math.floor((good + bad) / 2);
      const some = suspects.slice(0, middle);
      await this.results.run(some, [test]);
      if (!this.results.of(test, some)) break;
      if (this.results.isWorse(test, some)) bad = middle;
      else good = middle;
    }
    return suspects.slice(good, bad);
  }

  /** The tests that need none of the claims, and may reach one of the changes. */
  private othersOf(claims: Claim[], failing: Set<string>, changes = claims.map(({ change }) => change)): SuiteTest[] {
    const own = new Set(claims.flatMap(({ tests }) => tests.map(({ id }) => id)));
    return this.results.tests.filter(
      (test) => !own.has(test.id) && !failing.has(test.id) && this.results.reachedBy(test, changes).length > 0,
    );
  }
}
