import { isRunData } from './privacy/hidden-keys.js';

const ARGUMENT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d{4,}/gs;
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

/** A selector without its quoted texts and long numbers. */
export const shapeOf = (selector: string): string => selector.replace(ARGUMENT, '?');

const argumentsOf = (selector: string): string[] =>
  (selector.match(ARGUMENT) ?? []).map((text) => text.replace(/^["']|["']$/g, ''));

/**
 * For two selectors of one shape that differ only in data that is new in each run, such as a timestamp: a function
 * that puts the new data in place of the old in the strings of some JSON.
 */
export function renewerOf(oldSelector: string, selector: string): ((json: string) => string) | undefined {
  const current = argumentsOf(selector);
  const changes = argumentsOf(oldSelector)
    .map((old, index) => [old, current[index] ?? old] as const)
    .filter(([old, now]) => old !== now);
  if (changes.length === 0 || !changes.flat().every(isRunData)) return undefined;
  return (json) =>
    json.replace(JSON_STRING, (text) => changes.reduce((rest, [old, now]) => rest.replaceAll(old, () => now), text));
}
