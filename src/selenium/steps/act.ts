import { Command } from 'selenium-webdriver/lib/command.js';
import type { Outcome } from '../../engine/step.js';
import { dispatch } from '../../webdriver/steps/dispatch.js';
import { failed, failedToOpen, passed } from '../../webdriver/steps/outcome.js';
import { actOf, entryOf } from '../../webdriver/steps/typing.js';
import type { SeleniumCallContext } from './call-context.js';
import type { Found } from './found.js';

/** A click, keys or a clearing. */
export function act(callContext: SeleniumCallContext, command: Command, found: Found): Promise<unknown> {
  const name = command.getName();
  const own = { selector: found.selector, key: found.usage.key, send: () => send(callContext, command, failed) };
  callContext.driver.hold(found);
  if (name === 'clickElement') return dispatch(callContext, { ...own, action: 'click', need: 'click', act: 'click' });
  const keys = name === 'sendKeysToElement' ? String(command.getParameter('text')) : undefined;
  return dispatch(callContext, {
    ...{ ...own, action: keys === undefined ? 'clear' : 'sendKeys', need: 'keys', act: actOf(keys ?? '') },
    entry() {
      found.typed = keys === undefined ? '' : (found.typed ?? '') + keys;
      return entryOf(found.typed);
    },
  });
}

export function navigate(callContext: SeleniumCallContext, command: Command): Promise<unknown> {
  const url = String(command.getParameter('url'));
  return dispatch(callContext, {
    action: 'get',
    url,
    selector: '',
    need: 'any',
    send: () => send(callContext, command, failedToOpen),
  });
}

/** Sends a copy, since a command is used up by being sent. */
function send(
  { session }: SeleniumCallContext,
  command: Command,
  onError: (error: unknown) => Outcome,
): Promise<Outcome> {
  return session
    .send(new Command(command.getName()).setParameters({ ...command.getParameters() }))
    .then(passed, onError);
}
