import { pause, within } from './pause.js';
import { Recorder } from './record.js';
import { Recovery } from './recover.js';
import type { StepContext, StepListener } from './step.js';
import { StepClock } from './step-clock.js';
import { CHECK_MS, DRAG_TARGET_MS, LOOK_MS } from './thresholds.js';

/**
 * Records or heals the second locator of a step, the target of a drag, and gives the selector to use. A drop zone may
 * appear only once the drag has begun, so this waits briefly, only for one that was recorded, and never fails.
 */
export async function runDragTarget(context: StepContext, listener: StepListener): Promise<string> {
  const { step, test, key } = context;
  const recorder = new Recorder(context);
  if ((await within(LOOK_MS, recorder.look()))?.count) {
    listener.worked();
    const warning = await recorder.keep();
    if (warning) listener.found(warning);
    return step.selector;
  }
  const clock = new StepClock(test);
  const recovery = new Recovery(context, clock);
  const isExpected = recovery.isWatching && test.records.find(key);
  while (isExpected && clock.elapsed() < DRAG_TARGET_MS) {
    const healed = await (await recovery.early((watch) => watch.whileWaiting()))?.();
    for (const diagnosis of recovery.heals) listener.found(diagnosis);
    if (healed) return healed.selector;
    await pause(CHECK_MS);
  }
  return step.selector;
}
