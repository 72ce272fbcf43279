import type { FailureClass } from '../events/finding.js';
import type { Reason } from '../reasons/reason.js';
import type { Remedy } from './detector.js';
import type { StepContext } from './step.js';

/** What the policy knows of a remedy. */
export type Offer = Pick<Remedy, 'waits' | 'isFromThisTest'> & { class: FailureClass };

/** What is known of a step when a remedy is asked for. */
export interface Circumstances {
  /** The step may have had its effect. */
  mayHaveActed?: boolean;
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
  if (step.mode === 'absence') return remedy.isFromThisTest ? undefined : { key: 'absence' };
  // Rules "swallowed failure" and "once only".
  if (state.isHandled && !remedy.isFromThisTest) return { key: 'handled' };
  if (state.mayHaveActed) return { key: 'may-have-acted' };
  if (settings.disable.includes(remedy.class)) return { key: 'class-disabled', name: remedy.class };
  if (settings.mode === 'observe') return { key: 'observing' };
  if (state.remedies >= settings.attempts) return { key: 'attempts-spent', limit: settings.attempts };
  if (!test.mayHeal(key)) return { key: 'heals-spent', limit: settings.maxHeals };
  if (state.budgetLeft <= 0) return { key: 'budget-spent', limit: settings.stepBudget };
  return remedy.waits && !breaker.allows() ? { key: 'breaker-open', limit: settings.breaker } : undefined;
}
