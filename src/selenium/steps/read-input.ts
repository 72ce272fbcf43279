import { WebElement } from 'selenium-webdriver';
import type { Command } from 'selenium-webdriver/lib/command.js';
import { pastedBy } from '../../portable/pasted-by.js';
import { actionsOf, keysOf, type Typing } from '../../webdriver/steps/typing.js';

/** The texts that a command types into a field or a prompt. */
export function typedBy(command: Command, typing: Typing): string[] {
  const name = command.getName();
  if (/^(get|clickElement|clearElement)$/.test(name)) typing.restart();
  const isText = name === 'sendKeysToElement' || name === 'setAlertValue';
  return typing.textsOf(isText ? [String(command.getParameter('text'))] : keysOf(devicesOf(command)));
}

/** The texts that a script of the test's puts on the clipboard, or in a paste event. */
export function copiedBy(command: Command): string[] {
  const [script, args]: unknown[] = [command.getParameter('script'), command.getParameter('args')];
  if (typeof script !== 'string') return [];
  return pastedBy(
    script,
    [args].flat(2).filter((arg) => typeof arg === 'string'),
  );
}

/** The elements that a command moves the pointer to, or clicks by a script. */
export function pointedAt(command: Command): WebElement[] {
  const [, clicked] = /^\s*arguments\[(\d)\]\.click\(\);?\s*$/.exec(String(command.getParameter('script'))) ?? [];
  const targets = clicked
    ? [command.getParameter('args')?.[clicked]]
    : actionsOf(devicesOf(command))
        .flat()
        .map(({ origin }) => origin);
  return targets.filter((target) => target instanceof WebElement);
}

/** Those of `driver.actions()`. */
const devicesOf = (command: Command): unknown => command.getName() === 'actions' && command.getParameter('actions');
