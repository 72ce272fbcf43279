import { runStep } from '../../engine/run-step.js';
import type { Outcome, Step, StepContext } from '../../engine/step.js';
import type { RecordKey } from '../../events/memory-entry.js';
import type { CallContext } from './call-context.js';
import { UNQUEUED } from './outcome.js';
import { Polling } from './polling.js';

/** An action on an element that the test holds, or a navigation, which has no selector. */
export interface Action extends Pick<Step, 'action' | 'selector' | 'act' | 'url'> {
  need: Step['purpose']['need'];
  /** That of the search which found its element. */
  key?: RecordKey | undefined;
  /** What it is to a form, under the names of `Entries`. It is asked once the action has passed. */
  entry?(): Partial<Pick<Step, 'action' | 'value'>>;
  send(): Promise<Outcome>;
}

/** An action is sent as it is, and the engine comes in only if it fails with no effect. */
export async function dispatch(callContext: CallContext, action: Action): Promise<unknown> {
  const { driver, steps, test, running, stack } = callContext;
  const context = contextOf(callContext, action);
  const { step } = context;
  step.perform = running.timed(context, step.mode === 'navigate' ? 'load' : 'action', stack);
  await steps.idle;
  if (step.selector) await steps.add(async () => driver.effects?.read(step.selector, { isWhole: false }));
  const outcome = await test.effects.around(context, step.selector, true, () => sendAndRecover(callContext, context));
  if (!outcome.ok) return outcome.finish();
  test.records.navigation.notePassed(step);
  const entry = action.entry?.();
  if (action.key) test.entries.note({ ...context, step: { ...step, ...entry } }, step.selector);
  return outcome.finish();
}

async function sendAndRecover(callContext: CallContext, context: StepContext): Promise<Outcome> {
  const { driver, steps, running, test } = callContext;
  const first = await context.step.perform(context.step.selector, undefined);
  // Only a failure that has left the page as it was is looked into. Any other may have opened an alert.
  const isFinal = first.ok || first.mayHaveActed;
  const recover = (): Promise<Outcome> =>
    runStep(context, running.listenTo(context, callContext), { failed: first }).catch((error: unknown) => {
      test.degraded('engine', error);
      return first;
    });
  return isFinal ? first : steps.add(() => driver.during(recover));
}

function contextOf(
  { driver, stack, test }: CallContext,
  { action, selector, act, url, need, key, send }: Action,
): StepContext {
  const polling = Polling.current();
  const mode = selector ? 'act' : 'navigate';
  const step: Step = {
    ...{ action, selector, mode, act, url },
    purpose: { need, visible: mode === 'act', asserts: false, readsText: false },
    list: false,
    strict: false,
    timeout: 0,
    perform: send,
    rehearse: () => Promise.reject(new Error('an action cannot be rehearsed')),
    ticket: UNQUEUED,
    isDone: () => false,
    async callSite() {
      const sites = await Promise.all([stack.site(polling !== undefined), polling?.stack.site() ?? []].flat());
      const handled = sites.some((site) => site.handled);
      const retried = polling?.outlastsErrors === true || sites.some((site) => site.retried);
      return { handled, retried: retried && !test.trial, timeoutIsRequired: false };
    },
  };
  return { step, driver, test, key: key ?? test.records.nextKey('', driver) };
}
