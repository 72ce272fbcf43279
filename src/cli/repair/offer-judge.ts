import type { TestRef } from '../../patch/fix-plan.js';
import { plural } from '../../portable/text.js';
import { type Claim, type Fault, NOT_LOADED, Proof } from '../../repair/proof.js';
import { Results } from '../../repair/results.js';
import type { LoggedFinding } from '../../reporter/log-entry.js';
import type { Attempt } from './attempt.js';
import { healsOf } from './attempt.js';
import { hasOtherEffect, type Offer } from './offers.js';
import type { Runner } from './runner.js';

const NOT_MENDED = 'Its tests do not pass with healing off.';

/** Puts the offers of a search to the proof. */
export class OfferJudge {
  private proof: Proof | undefined;

  constructor(private readonly runner: Runner) {}

  /** Gives the offers, each with the reason if it is not proven. */
  async judge(offers: Offer[], attempts: Attempt[]): Promise<Offer[]> {
    const provable = offers.filter(({ unproven }) => !unproven);
    const claims = claimsOf(provable, attempts).filter(({ tests }) => tests.length > 0);
    const proof = claims.length > 0 ? await this.begin(attempts) : undefined;
    // Under a time limit, the tests that the edits mend must have their turn first.
    if (!Number.isFinite(this.runner.setting.limitMs)) await proof?.runAll(claims, failingOf(attempts));
    const faults = await proof?.faultsOf(claims, failingOf(attempts));
    return offers.map((offer) => {
      const fault = faults?.get(offer.change);
      const wasTried = claims.some(({ change }) => change === offer.change);
      return { ...offer, unproven: offer.unproven ?? (wasTried ? fault && describe(fault) : NOT_MENDED) };
    });
  }

  /** The ids of the tests that pass with these edits, and the tests that passed without them and no longer do. */
  async outcomeWith(offers: Offer[], attempts: Attempt[]): Promise<{ passing: Set<string>; broken: TestRef[] }> {
    if (offers.length === 0) return { passing: new Set(), broken: [] };
    return (await this.begin(attempts)).outcomeWith(claimsOf(offers, attempts), failingOf(attempts));
  }

  private async begin(attempts: Attempt[]): Promise<Proof> {
    if (this.proof) return this.proof;
    const { runner } = this;
    const suite = await runner.suiteWith(attempts);
    const announce = (tests: number, edits: number): void =>
      runner.say(`Running ${plural(tests, 'test')} with healing off, and ${plural(edits, 'edit')}`);
    this.proof = new Proof(new Results(suite, announce));
    return this.proof;
  }
}

function claimsOf(offers: Offer[], attempts: Attempt[]): Claim[] {
  const meant = new Set(attempts.filter((attempt) => mayBeMended(attempt, offers)).map(({ test }) => test.id));
  return offers.map(({ change }) => ({
    change,
    tests: change.tests.filter(({ id }) => meant.has(id)),
    isForAll: false,
  }));
}

/** A test that the search never got to may well pass. */
function failingOf(attempts: Attempt[]): Set<string> {
  const failing = attempts.filter((attempt) => attempt.outcome === 'failed' || healsOf(attempt).length > 0);
  return new Set(failing.map(({ test }) => test.id));
}

function describe({ kind, failures }: Fault): string {
  return {
    failed: NOT_MENDED,
    breaks: `It breaks "${failures[0]?.test.title}", which passes without it.`,
    unread: NOT_LOADED,
    time: 'The time ran out before it was proven.',
  }[kind];
}

/** A test that also needs a remedy for which there is no edit would only wait out its timeout. */
function mayBeMended(attempt: Attempt, offers: Offer[]): boolean {
  const own = offers.filter(({ change }) => change.tests.some(({ id }) => id === attempt.test.id));
  const isWritten = ({ id, finding }: LoggedFinding): boolean =>
    (finding.class === 'locator-drift' && !finding.guess) ||
    offers.some(({ change }) => change.findingIds.includes(id));
  // The search stops at a change that only the user can judge, so the test may well pass once that is accepted.
  const wasStoppedBy = ({ kind, findings }: Offer): boolean => kind === 'expected-value' || hasOtherEffect(findings);
  const mayPass = attempt.outcome === 'passed' || own.some((offer) => offer.kind === 'wait' || wasStoppedBy(offer));
  return mayPass && own.length > 0 && healsOf(attempt).every(isWritten);
}
