import { Command } from 'selenium-webdriver/lib/command.js';
import { runStep } from '../../engine/run-step.js';
import type { Outcome, Step, StepContext } from '../../engine/step.js';
import type { Found } from './found.js';
import { failed, failedToOpen, passed, UNQUEUED } from './outcome.js';
import { polls } from './polling.js';
import { SPECIAL_KEYS } from './read-input.js';
import type { Scene } from './scene.js';

/** Selenium's characters for Return and Enter. */
const SUBMITS = /[\ue006\ue007\n]/;

type What = Pick<Step, 'action' | 'selector' | 'mode' | 'act' | 'value' | 'url'> & { need: Step['purpose']['need'] };

/** A click, keys or a clearing. It is sent as it is, and the engine comes in only if it fails with no effect. */
export async function act(scene: Scene, command: Command, found: Found): Promise<unknown> {
  const { selector, usage } = found;
  const name = command.getName();
  const isClick = name === 'clickElement';
  const keys = name === 'sendKeysToElement' ? String(command.getParameter('text')) : undefined;
  const action = isClick ? 'click' : keys === undefined ? 'clear' : 'sendKeys';
  scene.driver.hold(found);
  const what: What = isClick
    ? { action, selector, mode: 'act', need: 'click', act: 'click' }
    : { action, selector, mode: 'act', need: 'keys', act: SUBMITS.test(keys ?? '') ? 'enter' : 'other' };
  const context = contextOf(scene, command, what, found);
  const result = await dispatch(scene, context);
  if (!isClick) found.typed = keys === undefined ? '' : (found.typed ?? '') + keys;
  // The form's entries know these under Playwright's names.
  const entry = isClick
    ? {}
    : SPECIAL_KEYS.test(found.typed ?? '')
      ? { action: 'press' }
      : { action: 'fill', value: found.typed };
  if (usage.key) scene.test.entries.note({ ...context, step: { ...context.step, ...entry } }, selector);
  return result;
}

export function navigate(scene: Scene, command: Command): Promise<unknown> {
  const url = String(command.getParameter('url'));
  return dispatch(
    scene,
    contextOf(scene, command, { action: 'get', url, selector: '', mode: 'navigate', need: 'any' }),
  );
}

async function dispatch(scene: Scene, context: StepContext): Promise<unknown> {
  const { driver, session, test } = scene;
  const { step } = context;
  step.perform = scene.running.timed(context, step.mode === 'navigate' ? 'load' : 'action', scene.stack, session);
  await session.steps.idle;
  if (step.selector) await session.steps.add(() => driver.effects.read(step.selector, { isWhole: false }));
  const outcome = await test.effects.around(context, step.selector, true, () => sendAndRecover(scene, context));
  if (outcome.ok) test.records.navigation.notePassed(step);
  return outcome.finish();
}

async function sendAndRecover(
  { driver, session, running, stack, test }: Scene,
  context: StepContext,
): Promise<Outcome> {
  const first = await context.step.perform(context.step.selector, undefined);
  // Only a failure that has left the page as it was is looked into. Any other may have opened an alert.
  const isFinal = first.ok || first.mayHaveActed;
  const recover = (): Promise<Outcome> =>
    runStep(context, running.listenTo(context, stack, session), { failed: first }).catch((error: unknown) => {
      test.degraded('engine', error);
      return first;
    });
  return isFinal ? first : session.steps.add(() => driver.during(recover));
}

function contextOf(scene: Scene, command: Command, { need, ...what }: What, found?: Found): StepContext {
  const { driver, session, stack, test } = scene;
  const polling = polls.getStore();
  // A command is used up by being sent.
  const copy = (): Command => new Command(command.getName()).setParameters({ ...command.getParameters() });
  const perform = (): Promise<Outcome> =>
    session.send(copy()).then(passed, (error) => (what.mode === 'navigate' ? failedToOpen(error) : failed(error)));
  const step: Step = {
    ...what,
    purpose: { need, visible: what.mode === 'act', asserts: false, readsText: false },
    list: false,
    strict: false,
    timeout: 0,
    perform,
    rehearse: () => Promise.reject(new Error('an action cannot be rehearsed')),
    ticket: UNQUEUED,
    isDone: () => false,
    async callSite() {
      const sites = await Promise.all([stack.site(polling !== undefined), polling?.stack.site() ?? []].flat());
      const [handled, retried] = [sites.some((site) => site.handled), sites.some((site) => site.retried)];
      return { handled, retried: retried && !test.trial, timeoutIsRequired: false };
    },
  };
  // An action has the record of the search that found its element.
  return { step, driver, test, key: found?.usage.key ?? test.records.nextKey('', driver) };
}
