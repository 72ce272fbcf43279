import { WebElement } from 'selenium-webdriver';
import type { Command } from 'selenium-webdriver/lib/command.js';

/** Selenium's characters for keys such as Enter and Tab. */
export const SPECIAL_KEYS: RegExp = /[\ue000-\uf8ff\n]/;

interface Action {
  type?: string;
  value?: string;
  origin?: unknown;
}

/** The texts that a command types into a field or a prompt. */
export function typedBy(command: Command): string[] {
  const name = command.getName();
  if (name === 'sendKeysToElement' || name === 'setAlertValue')
    return String(command.getParameter('text')).split(SPECIAL_KEYS);
  const keyOf = ({ type, value = '' }: Action): string => (type === 'keyDown' ? value : type === 'keyUp' ? '' : '\n');
  return actionsOf(command).flatMap((actions) => actions.map(keyOf).join('').split(SPECIAL_KEYS));
}

/** The elements that a command moves the pointer to. */
export const pointedAt = (command: Command): WebElement[] =>
  actionsOf(command).flatMap((actions) => actions.map(({ origin }) => origin).filter((it) => it instanceof WebElement));

/** Those of `driver.actions()`, for each device. */
function actionsOf(command: Command): Action[][] {
  const devices: unknown = command.getName() === 'actions' && command.getParameter('actions');
  return Array.isArray(devices) ? devices.map((device: { actions?: Action[] }) => device.actions ?? []) : [];
}
