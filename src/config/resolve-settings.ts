import { inspect } from 'node:util';
import type { Option } from './option.js';
import { readVariables } from './read-variables.js';
import { OPTIONS, type Settings } from './schema.js';

export interface Resolved {
  settings: Settings;
  /** Names that are no option or variable, perhaps misspelt. They are worth a warning, not a failure. */
  unknown: string[];
}

/**
 * Combines the defaults, the `heal` option, `.env` in `root` and the environment, in rising precedence.
 * Throws a `SettingsError` for a bad value.
 */
export function resolveSettings(given: unknown, root: string, env: NodeJS.ProcessEnv = process.env): Resolved {
  if (given !== undefined && (typeof given !== 'object' || given === null || Array.isArray(given))) {
    throw new SettingsError('the option heal', inspect(given), "an object, such as { mode: 'off' }");
  }
  const options: Record<string, unknown> = { ...given };
  const variables = readVariables(root, env);
  const settings: Record<string, unknown> = {};
  for (const [name, definition] of Object.entries<Option<unknown>>(OPTIONS)) {
    const variable = variableOf(name);
    const spelt = variables.get(variable);
    settings[name] = definition.fallback;
    if (options[name] !== undefined) settings[name] = checked(`the option heal.${name}`, options[name], definition);
    if (spelt) settings[name] = checked(`the variable ${variable}`, definition.read(spelt), definition, spelt);
    delete options[name];
    variables.delete(variable);
  }
  return { settings: settings as Settings, unknown: [...Object.keys(options), ...variables.keys()] };
}

export class SettingsError extends Error {
  constructor(what: string, value: string, allowed: string) {
    super(`playwright-heal: ${what} is ${value}, but it must be ${allowed}.`);
    this.name = 'SettingsError';
  }
}

export const variableOf = (name: string): string => `HEAL_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;

function checked(what: string, value: unknown, definition: Option<unknown>, asWritten: unknown = value): unknown {
  if (definition.schema.safeParse(value).success) return value;
  throw new SettingsError(what, definition.secret ? 'not valid' : inspect(asWritten, { depth: 0 }), definition.allowed);
}
