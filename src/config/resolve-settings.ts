import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { inspect } from 'node:util';
import type * as Dotenv from 'dotenv';
import { unlessThrown } from '../portable/errors.js';
import { isPullRequest } from './is-pull-request.js';
import type { Option } from './option.js';
import { OPTIONS, type Settings } from './schema.js';
import { toText } from './to-text.js';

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
  if (given !== undefined && (typeof given !== 'object' || given === null || Array.isArray(given)))
    throw new SettingsError('the option heal', inspect(given), "an object, such as { mode: 'off' }");
  const options: Record<string, unknown> = { ...given };
  const variables = readVariables(root, env);
  const settings: Record<string, unknown> = readOpenAiVariables(root, env);
  for (const [name, definition] of Object.entries<Option<unknown>>(OPTIONS)) {
    const variable = variableOf(name);
    const spelt = variables.get(variable);
    settings[name] = definition.fallback;
    if (options[name] !== undefined) settings[name] = checked(`the option heal.${name}`, options[name], definition);
    if (spelt) settings[name] = checked(`the variable ${variable}`, definition.read(spelt), definition, spelt);
    delete options[name];
    variables.delete(variable);
  }
  if (settings.memory === 'auto' && isPullRequest()) settings.memory = 'read-only';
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

/** The `HEAL_*` variables of `.env` and of the environment, which wins. An empty value counts as not set. */
export function readVariables(root: string, env: NodeJS.ProcessEnv): Map<string, string> {
  const all = [...readDotenv(join(root, '.env')), ...Object.entries(env).filter(([name]) => name.startsWith('HEAL_'))];
  return new Map(
    all.flatMap(([name, value = '']) => (/^HEAL_/i.test(name) && value.trim() ? [[name, value.trim()]] : [])),
  );
}

/** They are checked where a model is asked, since a bad one must not fail a suite that uses none. */
function readOpenAiVariables(root: string, env: NodeJS.ProcessEnv): Pick<Settings, 'openAiBaseUrl' | 'openAiApiKey'> {
  const sources = [env, Object.fromEntries(readDotenv(join(root, '.env')))].map((variables) => ({
    address: variables.OPENAI_BASE_URL?.trim() || variables.OPENAI_API_BASE?.trim(),
    key: variables.OPENAI_API_KEY?.trim(),
  }));
  const named = sources.find(({ address }) => address);
  // The key that stands beside an address is the one for that server.
  return { openAiBaseUrl: named?.address, openAiApiKey: named?.key || sources.find(({ key }) => key)?.key };
}

function readDotenv(path: string): [string, string][] {
  const bytes = unlessThrown(() => readFileSync(path));
  if (!bytes) return [];
  const { parse } = createRequire(import.meta.url)('dotenv') as typeof Dotenv;
  // dotenv would take the `\n` of a Windows path for a line break, and the `#` in a key for a comment.
  const text = toText(bytes).replace(/[%\\]|(?<=[=:].*[^\s"'`])#/g, encodeURIComponent);
  const variables = parse(text.replace(/^\s*set\s/gm, ''));
  return Object.entries(variables).map(([name, value]) => [name, decodeURIComponent(value)]);
}
