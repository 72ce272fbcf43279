import type { Diagnosis } from '../events/finding.js';
import { now, within } from './pause.js';
import { Recorder } from './record.js';
import { Recovery } from './recover.js';
import { type Outcome, type StepContext, type StepListener, safely } from './step.js';
import { StepClock } from './step-clock.js';
import { HEAD_START_MS, LOOK_MS, SHORTEST_RETRY_MS } from './thresholds.js';

/**
 * Runs a step that is content with finding nothing. Rule "absence": it is never healed into finding something, but a
 * locator that this test has healed stays healed. If its element is there under another name, the pass draws a warning.
 */
export async function runAbsence(context: StepContext, listener: StepListener): Promise<Outcome> {
  const { step, test, driver } = context;
  const briefly = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
    within(LOOK_MS, safely(test, 'record', work));
  const [recovery, recorder] = [new Recovery(context, new StepClock(test)), new Recorder(context)];
  const heal = test.heals.hasOwn ? await briefly(recovery.early((watch) => watch.beforeDispatch())) : undefined;
  const selector = heal ? (await heal()).selector : step.selector;
  const isThere = async (): Promise<boolean> =>
    (await recorder.confirm()) || ((await driver.count(selector)) !== 0 && (await recorder.look())?.count !== 0);
  const began = now();
  const tried = heal ? undefined : await recorder.performIfUnchanged();
  const looking = heal || recorder.isSpent ? undefined : tried ? recorder.confirm() : briefly(isThere());
  const spent = Math.round(now() - began);
  const rest =
    step.timeout > 0 && spent > HEAD_START_MS ? Math.max(SHORTEST_RETRY_MS, step.timeout - spent) : undefined;
  const outcome = tried ?? (await step.perform(selector, rest));
  for (const diagnosis of recovery.heals) listener.found(diagnosis);

  const conclude = async (wasThere: boolean | undefined): Promise<Diagnosis | undefined> => {
    if (outcome.ok && wasThere !== false) return recorder.keep();
    if (outcome.ok) return (await Promise.all(test.detectors.map(({ warn }) => warn?.(context)))).find(Boolean);
    const { handled, retried } = await step.callSite();
    if (driver.isClosed() || handled || retried) return undefined;
    const next = await recovery.afterFailure(selector, outcome, false);
    return next.go === 'fail' ? next.diagnosis : undefined;
  };
  const wasThere = outcome.ok ? await looking : undefined;
  if (wasThere) listener.worked();
  const diagnosis = await briefly(conclude(wasThere));
  if (diagnosis) listener.found(diagnosis);
  return outcome;
}
