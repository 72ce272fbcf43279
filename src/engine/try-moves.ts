import { type Next, Recovery } from './recover.js';
import { type Failure, STALLED, type StepContext, type StepListener, safely } from './step.js';
import { StepClock } from './step-clock.js';

/** Tries the moves of `repair` for something that is no step of the engine's, and gives the test that time back. */
export async function tryMoves(
  context: StepContext,
  listener: StepListener,
  failure: Failure,
): Promise<Next | undefined> {
  const { test } = context;
  const clock = new StepClock(test);
  const recovery = new Recovery(context, clock);
  clock.stop();
  const next = await clock.inTime(safely(test, 'engine', recovery.tryMoves('', failure, false)));
  clock.resume('healed');
  for (const heal of recovery.heals) test.effects.hold(context, listener, heal, clock.startedAt);
  return next;
}

/** The latest action may need another step for its effect, even if the test could go on without. */
export async function finishLatestAction({ trial }: StepContext['test']): Promise<void> {
  const latest = trial?.isFailing() && trial.tries.latestAction;
  if (!latest) return;
  const { context, listener } = latest;
  const rehearse = async () => ({ ok: true, finish: () => undefined }) as const;
  const step = { ...context.step, action: 'effect', selector: '', mode: 'read', act: undefined, rehearse } as const;
  await tryMoves({ ...context, step }, listener, STALLED);
}
