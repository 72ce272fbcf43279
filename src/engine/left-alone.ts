import type { Diagnosis } from '../events/finding.js';
import { say } from '../reasons/reason.js';
import { ADVICE, explain } from './explanation.js';
import { now } from './pause.js';
import type { Failure, Outcome, StepContext, StepListener } from './step.js';

interface Undiagnosed {
  context: StepContext;
  listener: StepListener;
  startedAt: number;
  /** When the first of its failed attempts began. */
  firstAt: number;
  failure?: Failure;
}

/**
 * The steps of one test that have neither passed nor been diagnosed. The test may retry or swallow their failures, so
 * they are explained only if it fails.
 */
export class LeftAlone {
  private readonly steps = new Map<string, Undiagnosed>();

  /** Gives the function that takes the step's outcome, and a listener that sees whether it is diagnosed. */
  begin(context: StepContext, outer: StepListener): { listener: StepListener; end(outcome: Outcome): void } {
    const name = nameOf(context);
    const startedAt = now();
    const earlier = this.steps.get(name);
    const step: Undiagnosed = {
      failure: earlier?.failure,
      context,
      listener: outer,
      startedAt,
      firstAt: earlier?.firstAt ?? startedAt,
    };
    this.steps.set(name, step);
    const found = (diagnosis: Diagnosis): void => {
      if (diagnosis.outcome === 'refused' || diagnosis.outcome === 'proposed') this.steps.delete(name);
      outer.found(diagnosis);
    };
    const end = (outcome: Outcome): void => {
      if (outcome.ok || outcome.type === 'taken-back') this.steps.delete(name);
      else if (!context.driver.isClosed()) step.failure = outcome;
    };
    return { listener: { ...outer, found }, end };
  }

  /** The time from the first failed attempt at this step to the start of this one. */
  spentOn(context: StepContext): number {
    const step = this.steps.get(nameOf(context));
    return step ? step.startedAt - step.firstAt : 0;
  }

  /** For a test that has failed with these errors. */
  async explain(errors: string): Promise<void> {
    const steps = [...this.steps.values()];
    this.steps.clear();
    for (const step of steps) {
      const diagnosis = await diagnose(step, errors);
      if (diagnosis) step.listener.found(diagnosis);
    }
  }
}

const nameOf = ({ step }: StepContext): string => `${step.action} ${step.selector}`;

async function diagnose({ context, failure }: Undiagnosed, errors: string): Promise<Diagnosis | undefined> {
  const { step, driver, test } = context;
  const { handled, retried } = await step.callSite();
  const code = step.selector ? driver.dialect.toCode(step.selector) : step.action;
  // A failure that the test has dealt with is its cause only if the test's error names it.
  if (handled ? !step.selector || !errors.includes(code) : failure && !retried) return undefined;
  const key = handled ? 'handled' : retried ? 'retried' : 'outwaited';
  const isStale = failure?.foundNothing === true && !test.seen.has(step.selector);
  const problem = isStale
    ? `${code} finds nothing.`
    : `${code} ${failure ? `failed: ${failure.message}` : 'was still waiting.'}`;
  return {
    class: isStale ? 'locator-drift' : 'unknown',
    outcome: 'refused',
    by: 'rules',
    confidence: 0,
    ...explain(problem, [`Not healed, because ${say({ key })}.`], isStale ? ADVICE.change : ADVICE.unknown),
    reasonKey: key,
    trail: [],
  };
}
