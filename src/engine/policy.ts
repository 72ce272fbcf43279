import type { FailureClass } from '../events/finding.js';
import type { Reason, Withheld } from '../reasons/reason.js';
import { callOf, VISIBLE } from '../selector/locator.js';
import type { Found, Remedy, Situation } from './detector.js';
import type { Failure, StepContext } from './step.js';

/** What the policy knows of a remedy. */
export type Offer = Pick<Remedy, 'waits' | 'isFromThisTest'> & { class: FailureClass };

/** What is known of a step when a remedy is asked for. */
export interface Circumstances {
  /** How the step has failed, if it has. */
  failure?: Failure | undefined;
  /** The test deals with a failure of this step itself. */
  isHandled?: boolean;
  /** How many remedies have worked for it so far. */
  remedies: number;
  budgetLeft: number;
}

/**
 * Why a remedy may not be applied. Every answer passes here, whether it comes from the memory, the rules or a model,
 * and whether the step has yet to start, is waiting or has failed.
 */
export function forbids({ step, test, key }: StepContext, remedy: Offer, state: Circumstances): Reason | undefined {
  const { settings, breaker } = test;
  // Rule "absence". No budget may stop a heal of this test here, or the check would pass with its element still there.
  if (step.mode === 'absence' && state.failure?.type !== 'ambiguous')
    return remedy.isFromThisTest ? undefined : { key: 'absence' };
  // Rules "swallowed failure" and "once only".
  if (state.isHandled && !remedy.isFromThisTest) return { key: 'handled' };
  if (state.failure?.mayHaveActed) return { key: 'may-have-acted' };
  if (settings.disable.includes(remedy.class)) return { key: 'class-disabled', name: remedy.class };
  if (settings.mode === 'observe') return { key: 'observing' };
  if (state.remedies >= settings.attempts) return { key: 'attempts-spent', limit: settings.attempts };
  if (!test.mayHeal(key)) return { key: 'heals-spent', limit: settings.maxHeals };
  if (state.budgetLeft <= 0) return { key: 'budget-spent', limit: settings.stepBudget };
  return remedy.waits && !breaker.allows() ? { key: 'breaker-open', limit: settings.breaker } : undefined;
}

/**
 * Rule "absence". A check for absence that has met several matches may be narrowed to one of them, but never so that it
 * could pass while another one is still there. Such an edit is not even proposed.
 */
export async function withoutUnsafeNarrowing(situation: Situation, found: Found): Promise<Found> {
  const { step, driver, selector, failure } = situation;
  if (step.mode !== 'absence' || failure.type !== 'ambiguous') return found;
  if (!found.replacement) return { ...found, remedies: [] };
  const { parse, print } = driver.dialect;
  const countPresent = (of: string): Promise<number | undefined> =>
    driver.count(step.countsHidden ? of : print([...parse(of), callOf('filter', VISIBLE)]));
  const [all, kept] = await Promise.all([selector, found.replacement.selector].map(countPresent));
  // A single query that finds its element answers "it is there", whatever else matches.
  if (kept !== undefined && (all === kept || (step.queriesOnce && kept > 0))) return found;
  const { problem, shows } = found;
  const withheld: Withheld = { remedy: 'relocate', why: { key: 'other-match-present' } };
  return { class: found.class, problem, shows, remedies: [], withheld };
}
