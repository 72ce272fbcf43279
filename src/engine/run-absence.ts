import type { Diagnosis } from '../events/finding.js';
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
  const briefly = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
    within(LOOK_MS, safely(test, 'record', work));
  const [recovery, recorder] = [new Recovery(context, new StepClock(test)), new Recorder(context)];
  const heal = await briefly(recovery.early('beforeDispatch'));
  const selector = heal ? await heal() : step.selector;
  const isThere = async (): Promise<boolean> =>
    (await recorder.confirm()) || ((await driver.count(selector)) !== 0 && (await recorder.look())?.count !== 0);
  const looking = heal ? undefined : briefly(isThere());
  const outcome = await step.perform(selector, undefined);
  for (const diagnosis of recovery.heals) listener.found(diagnosis);

  const conclude = async (wasThere: boolean | undefined): Promise<Diagnosis | undefined> => {
    if (outcome.ok && wasThere !== false) return recorder.keep();
    if (outcome.ok) return (await Promise.all(test.detectors.map(({ warn }) => warn?.(context)))).find(Boolean);
    if (driver.isClosed() || (await step.callSite()).handled) return undefined;
    const next = await recovery.afterFailure(selector, outcome, false);
    return next.go === 'fail' ? next.diagnosis : undefined;
  };
  const wasThere = outcome.ok ? await looking : undefined;
  if (wasThere) listener.worked();
  const diagnosis = await briefly(conclude(wasThere));
  if (diagnosis) listener.found(diagnosis);
  return outcome;
}
