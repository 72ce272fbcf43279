import type { Diagnosis } from '../events/finding.js';
import { failureFromStandIn } from './early-heals.js';
import { within } from './pause.js';
import { Recorder } from './record.js';
import { Recovery } from './recover.js';
import { type Outcome, type StepContext, type StepListener, safely } from './step.js';
import { StepClock } from './step-clock.js';
import { LOOK_MS } from './thresholds.js';

/**
 * Runs a step that is content with finding nothing. Rule "absence": it is never healed into finding something, but a
 * locator that this test has healed stays healed. If its element is there under another name, the pass draws a warning.
 */
export async function runAbsence(context: StepContext, listener: StepListener): Promise<Outcome> {
  const { step, test, driver } = context;
  const failure = test.earlyHeals.isWatching && (await failureFromStandIn(context));
  if (failure) return failure;
  const briefly = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
    within(LOOK_MS, safely(test, 'record', work));
  const [recovery, recorder] = [new Recovery(context, new StepClock(test)), new Recorder(context)];
  const heal = test.heals.hasOwn ? await briefly(recovery.early((watch) => watch.beforeDispatch())) : undefined;
  const selector = heal ? (await heal()).selector : step.selector;
  const performed = step.perform(selector, undefined);
  const isThere = async (): Promise<boolean> => {
    if (await recorder.confirm()) return true;
    // Rule "once only": a custom selector engine may change the page, so a single query must be the first to run it.
    if (step.queriesOnce) await performed;
    return (await driver.count(selector)) !== 0 && (await recorder.look())?.count !== 0;
  };
  const looking = heal || recorder.isSpent ? undefined : briefly(isThere());
  const outcome = await performed;
  for (const diagnosis of recovery.heals) listener.found(diagnosis);
  if (heal && outcome.ok) test.earlyHeals.reuse({ context, listener, outcome });

  const conclude = async (wasThere: boolean | undefined): Promise<Diagnosis | undefined> => {
    if (outcome.ok && wasThere !== false) return recorder.keep();
    if (outcome.ok) return (await Promise.all(test.detectors.map(({ warn }) => warn?.(context)))).find(Boolean);
    const { handled, retried } = await step.callSite();
    if (driver.isClosed() || handled || retried) return undefined;
    const next = await recovery.afterFailure(selector, outcome, false);
    return next.go === 'fail' ? next.diagnosis : undefined;
  };
  if (outcome.ok) step.turn.records();
  const wasThere = outcome.ok ? await looking : undefined;
  if (wasThere) listener.worked();
  const diagnosis = await briefly(conclude(wasThere));
  if (diagnosis) listener.found(diagnosis);
  return outcome;
}
