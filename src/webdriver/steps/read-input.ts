import { WebElement } from 'selenium-webdriver';
import type { Command } from 'selenium-webdriver/lib/command.js';
import { SHORTEST_VALUE } from '../../engine/privacy/own-values.js';
import { pastedBy } from '../../portable/pasted-by.js';

/** Selenium's characters for keys such as Enter and Tab. */
export const SPECIAL_KEYS: RegExp = /[\ue000-\uf8ff\n]/;

interface Action {
  type?: string;
  value?: string;
  origin?: unknown;
}

/** What a session types. A test may send a text key by key, and a single key would count as no secret. */
export class Typing {
  private run = '';

  textsOf(command: Command): string[] {
    if (/^(get|clickElement|clearElement)$/.test(command.getName())) this.run = '';
    return typedBy(command).flatMap((text, index) => {
      const isKey = text.length < SHORTEST_VALUE;
      const whole = (index === 0 ? this.run : '') + text;
      this.run = isKey ? whole : '';
      return isKey ? [whole] : [text];
    });
  }
}

/** The texts that a command types into a field or a prompt. */
function typedBy(command: Command): string[] {
  const name = command.getName();
  if (name === 'sendKeysToElement' || name === 'setAlertValue')
    return String(command.getParameter('text')).split(SPECIAL_KEYS);
  const keyOf = ({ type, value = '' }: Action): string => (type === 'keyDown' ? value : type === 'keyUp' ? '' : '\n');
  return actionsOf(command).flatMap((actions) => actions.map(keyOf).join('').split(SPECIAL_KEYS));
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
    : actionsOf(command)
        .flat()
        .map(({ origin }) => origin);
  return targets.filter((target) => target instanceof WebElement);
}

/** Those of `driver.actions()`, for each device. */
function actionsOf(command: Command): Action[][] {
  const devices: unknown = command.getName() === 'actions' && command.getParameter('actions');
  return Array.isArray(devices) ? devices.map((device: { actions?: Action[] }) => device.actions ?? []) : [];
}
