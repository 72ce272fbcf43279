import type { TestRef } from '../../patch/fix-plan.js';
import { Sources } from '../../patch/source/sources.js';
import { plural } from '../../portable/text.js';
import { startOfGroup } from '../../repair/runner/rerun-tests.js';
import type { LoggedFinding } from '../../reporter/log-entry.js';
import { endOf, startOf } from '../../syntax/nodes.js';
import { REPAIR } from '../thresholds.js';
import type { Attempt } from './attempt.js';
import { healsOf } from './attempt.js';
import type { Offer } from './offers.js';
import type { Runner } from './runner.js';

/** Runs tests with healing off, to tell which edits mend a test and break none. */
export class Proof {
  private readonly sources: Sources;
  private suite: TestRef[] | undefined;
  /** By test: the edits that it could reach, and whether it passed with them. Nothing else can change its result. */
  private readonly known = new Map<string, boolean>();

  /** `failing` are the ids of tests that are known to fail as they are written. */
  constructor(
    private readonly runner: Runner,
    private readonly failing: string[],
  ) {
    this.sources = new Sources(runner.setting.root);
  }

  /** Gives the offers, each with the reason if it is not proven. The others have passed together. */
  async judge(offers: Offer[], attempts: Attempt[]): Promise<Offer[]> {
    const faults = new Map<Offer, string>();
    for (let round = 0; ; round++) {
      const left = offers.filter((offer) => !offer.unproven && !faults.has(offer));
      const found =
        round < REPAIR.proofs
          ? await this.faultsOf(left, attempts)
          : left.map((offer) => [offer, 'The results kept changing.'] as const);
      if (found.length === 0)
        return offers.map((offer) => ({ ...offer, unproven: offer.unproven ?? faults.get(offer) }));
      for (const [offer, why] of found) faults.set(offer, why);
    }
  }

  /** The ids of the tests that pass with these edits, and the tests that passed without them and no longer do. */
  async outcomeWith(offers: Offer[], attempts: Attempt[]): Promise<{ passing: Set<string>; broken: TestRef[] }> {
    const meant = attempts.filter((attempt) => mayBeMended(attempt, offers)).map(({ test }) => test);
    const others = await this.othersReaching(offers, attempts);
    const passing = await this.passingWith(offers, [...meant, ...others]);
    const failed = others.filter(({ id }) => !passing.has(id));
    const before = await this.passingWith([], failed);
    return { passing, broken: failed.filter(({ id }) => before.has(id)) };
  }

  private async faultsOf(offers: Offer[], attempts: Attempt[]): Promise<(readonly [Offer, string])[]> {
    if (offers.length === 0) return [];
    const { passing, broken } = await this.outcomeWith(offers, attempts);
    if (this.runner.wasProofCutShort) return offers.map((offer) => [offer, 'The time ran out before it was proven.']);
    const faults = offers
      .filter(({ change }) => !change.tests.some(({ id }) => passing.has(id)))
      .map((offer) => [offer, 'Its tests do not pass with healing off.'] as const);
    const [victim] = broken;
    if (!victim) return faults;
    const why = `It breaks "${victim.title}", which passes without it.`;
    return [...faults, ...(await this.blame(victim, offers)).map((offer) => [offer, why] as const)];
  }

  private async blame(victim: TestRef, offers: Offer[]): Promise<Offer[]> {
    const suspects = offers.filter((offer) => this.reaches(victim, offer));
    for (const offer of suspects.length > 1 ? suspects.slice(0, REPAIR.probes) : []) {
      if (!(await this.passingWith([offer], [victim])).has(victim.id)) return [offer];
    }
    return suspects;
  }

  private async passingWith(offers: Offer[], tests: TestRef[]): Promise<Set<string>> {
    const keyOf = (test: TestRef): string =>
      [test.id, ...offers.filter((offer) => this.reaches(test, offer)).map(({ change }) => change.id)].join();
    const unknown = tests.filter((test) => !this.known.has(keyOf(test)));
    if (unknown.length > 0)
      this.runner.say(
        `Running ${plural(unknown.length, 'test')} with healing off, and ${plural(offers.length, 'edit')}`,
      );
    const passing = await this.runner.passingWith(
      offers.map(({ change }) => change),
      unknown,
    );
    for (const test of unknown) this.known.set(keyOf(test), passing.has(test.id));
    return new Set(tests.filter((test) => this.known.get(keyOf(test))).map(({ id }) => id));
  }

  /** The tests that needed no edit and may go through one, also those that the user's filters left out. */
  private async othersReaching(offers: Offer[], attempts: Attempt[]): Promise<TestRef[]> {
    if (offers.some((offer) => this.testLineOf(offer) === undefined)) this.suite ??= await this.runner.list('whole');
    const tried = new Map(attempts.map((attempt) => [attempt.test.id, attempt]));
    const mayPass = ({ id }: TestRef): boolean => {
      const attempt = tried.get(id);
      return attempt ? attempt.outcome === 'passed' && healsOf(attempt).length === 0 : !this.failing.includes(id);
    };
    const all = [...attempts.map(({ test }) => test), ...(this.suite ?? []).filter(({ id }) => !tried.has(id))];
    return all.filter((test) => mayPass(test) && offers.some((offer) => this.reaches(test, offer)));
  }

  private reaches(test: TestRef, offer: Offer): boolean {
    const { file, tests } = offer.change;
    const [source, line] = [this.sources.open(test.file), this.testLineOf(offer)];
    if (tests.some(({ id }) => id === test.id)) return true;
    if (line !== undefined)
      return (
        file === test.file && source !== undefined && startOfGroup(source, line) === startOfGroup(source, test.line)
      );
    return !source || this.sources.reachable([], source).some((reached) => reached.file === file);
  }

  /** The line of the test whose body holds an edit, if one does. */
  private testLineOf({ change: { file, edits } }: Offer): number | undefined {
    const source = this.sources.open(file);
    const start = edits[0]?.start ?? 0;
    const node = source?.nodes.findLast((next) => startOf(next) <= start && start < endOf(next));
    return node && source?.testAround(node)?.loc?.start.line;
  }
}

/** A test that also needs a remedy for which there is no edit would only wait out its timeout. */
function mayBeMended(attempt: Attempt, offers: Offer[]): boolean {
  const own = offers.filter(({ change }) => change.tests.some(({ id }) => id === attempt.test.id));
  const isWritten = ({ id, finding }: LoggedFinding): boolean =>
    (finding.class === 'locator-drift' && !finding.guess) ||
    offers.some(({ change }) => change.findingIds.includes(id));
  const mayPass = attempt.outcome === 'passed' || own.some(({ kind }) => kind === 'expected-value');
  return mayPass && own.length > 0 && healsOf(attempt).every(isWritten);
}
