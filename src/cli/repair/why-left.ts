import { whyHeld } from '../../events/trial.js';
import { sentence } from '../../portable/text.js';
import type { LeftVerdict } from '../../reporter/log-entry.js';
import { VERDICTS } from '../../reporter/verdicts.js';
import { type Attempt, lastRefusal } from './attempt.js';
import type { Offer } from './offers.js';

/** Why a test still fails. */
export interface Left {
  verdict: LeftVerdict;
  reason: string;
}

/** What the terminal and `repair.md` call each verdict, in the order in which they show them. */
export const LEFT_TITLES: Record<LeftVerdict, string> = {
  bug: VERDICTS.bug,
  changed: VERDICTS.changed,
  unknown: 'Still failing',
  blocked: VERDICTS.blocked,
};

interface Circumstances {
  offers: Offer[];
  /** Those that were written. */
  taken: Offer[];
  isFlaky: boolean;
  ranOutOfTime: boolean;
}

// Playwright's own error is left out, since it may show what the test typed.
export function whyLeft(attempt: Attempt, { offers, taken, isFlaky, ranOutOfTime }: Circumstances): Left {
  const { test, outcome, findings, guesses, hasTimedOut } = attempt;
  const unknown = (reason: string): Left => ({ verdict: 'unknown', reason });
  if (attempt.cause) return attempt.cause;
  if (isFlaky) return unknown('It is flaky: it has both failed and passed as it is written.');
  if (outcome === 'blocked' && ranOutOfTime)
    return unknown('The time for the repair ran out before it had run to its end.');
  if (outcome === 'blocked')
    return { verdict: 'blocked', reason: 'It did not run, since a test that it depends on failed.' };
  if (outcome === 'passed') {
    const own = offers.filter(({ change }) => change.tests.some(({ id }) => id === test.id));
    const unproven = own.find((offer) => offer.unproven);
    const isWritable = findings.every(
      ({ id, finding }) => !finding.guess || offers.some(({ change }) => change.findingIds.includes(id)),
    );
    if (isWritable && own.length > 0 && own.every((offer) => taken.includes(offer)))
      return unknown(
        'It passes with what was tried, and fails with those edits written and healing off. It may be flaky.',
      );
    const why = isWritable
      ? (unproven?.unproven ?? 'Its edits were not accepted.')
      : 'There is no safe way to write one of them in its source.';
    return {
      verdict: 'changed',
      reason: `It passes with what was tried, but not with the edits that were written. ${why}`,
    };
  }
  const refusal = lastRefusal(attempt)?.finding;
  if (!refusal)
    return unknown(
      hasTimedOut ? 'It ran out of time, outside any step.' : 'It failed with no diagnosis. Run it to see its error.',
    );
  const held = guesses.at(-1)?.candidates.find(({ isHeld }) => isHeld);
  const asked = refusal.trail.findLast(({ remedy }) => remedy === 'ask-agent');
  const reason = [
    hasTimedOut && refusal.reasonKey === 'outwaited' && 'It ran out of time.',
    refusal.reason,
    held && sentence(`${held.element} was not tried, since ${whyHeld(held)}`),
    asked?.why,
  ];
  const isMeant = refusal.changesExpectation || refusal.appEdit !== undefined;
  return {
    verdict: refusal.isFault ? 'bug' : isMeant ? 'changed' : 'unknown',
    reason: reason.filter(Boolean).join(' '),
  };
}
