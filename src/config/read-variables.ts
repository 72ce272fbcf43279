import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../portable/decode-text.js';

/** The `HEAL_*` variables of `.env` and of the environment, which wins. An empty value counts as not set. */
export function readVariables(root: string, env: NodeJS.ProcessEnv): Map<string, string> {
  const variables = parseDotenv(readDotenv(root));
  for (const [name, value] of Object.entries(env)) {
    if (name.startsWith('HEAL_') && value?.trim()) variables.set(name, value.trim());
  }
  return variables;
}

// Every key is matched, so that a line inside another key's quoted value is not taken for one of ours.
const ASSIGNMENT =
  /^[ \t]*(?:(?:export|set)[ \t]+)?([\w.-]+)[ \t]*(?:=|:[ \t])[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(.*))/gm;

export function parseDotenv(content: string): Map<string, string> {
  const variables = new Map<string, string>();
  const lines = content
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00A0', ' ');
  for (const [, name = '', double, single, backtick, bare = ''] of lines.matchAll(ASSIGNMENT)) {
    if (!name.toUpperCase().startsWith('HEAL_')) continue;
    const value = (double ?? single ?? backtick ?? bare.replace(/(^|\s)#.*/, '')).trim();
    if (value) variables.set(name, value);
    else variables.delete(name);
  }
  return variables;
}

function readDotenv(root: string): string {
  try {
    return decodeText(readFileSync(join(root, '.env')));
  } catch {
    return '';
  }
}
