import type { Command } from 'selenium-webdriver/lib/command.js';
import { SPECIAL_KEYS } from './act.js';

interface Source {
  actions?: { type?: string; value?: string }[];
}

/** The texts that a command types into a field or a prompt. */
export function typedBy(command: Command): string[] {
  const name = command.getName();
  if (name === 'sendKeysToElement' || name === 'setAlertValue')
    return String(command.getParameter('text')).split(SPECIAL_KEYS);
  const sources: unknown = name === 'actions' && command.getParameter('actions');
  if (!Array.isArray(sources)) return [];
  const keysOf = ({ actions = [] }: Source): string[] =>
    actions.map(({ type, value = '' }) => (type === 'keyDown' ? value : type === 'keyUp' ? '' : '\n'));
  return sources.flatMap((source: Source) => keysOf(source).join('').split(SPECIAL_KEYS));
}
