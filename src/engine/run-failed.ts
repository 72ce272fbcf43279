import { Recovery } from './recover.js';
import { type Outcome, type StepContext, type StepListener, safely } from './step.js';
import { StepClock } from './step-clock.js';

/**
 * Takes over a step that was dispatched without us and has failed: a navigation, or an action on an element that the
 * test holds. What is in its way may be remedied, but it is never pointed at another element.
 */
export async function runFailed(context: StepContext, listener: StepListener, first: Outcome): Promise<Outcome> {
  const { step, test, driver } = context;
  const clock = new StepClock(test);
  const recovery = new Recovery(context, clock);
  let outcome = first;
  while (!outcome.ok) {
    if (driver.isClosed()) return outcome;
    clock.stop();
    const site = await safely(test, 'call site', step.callSite());
    // Rule "swallowed failure".
    const isOurs = site?.handled === false && !site.retried;
    const next =
      isOurs && (await clock.inTime(safely(test, 'engine', recovery.afterFailure(step.selector, outcome, false))));
    if (!next || next.go === 'fail') {
      if (next) listener.found(next.diagnosis);
      clock.resume('failed');
      return outcome;
    }
    clock.resume('healed');
    outcome = next.go === 'finish' ? next.outcome : await step.perform(step.selector, undefined);
  }
  for (const heal of recovery.heals) listener.found(heal);
  return outcome;
}
