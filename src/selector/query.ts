import type { Part } from './split-selector.js';

/** What one of Playwright's `getBy…` calls, or a `hasText` filter, asks for. */
export type Query =
  | { by: 'role'; role: string; name?: TextArgument /** Other options, such as `['level', '2']`. */; states: State[] }
  | { by: 'text' | 'label' | 'placeholder' | 'alt' | 'title' | 'has-text' | 'has-not-text'; text: TextArgument }
  | { by: 'testid'; attribute: string; text: TextArgument };

export type State = [name: string, value: string];

export interface TextArgument {
  /** The text, or a regular expression with its slashes and flags. */
  value: string;
  match: 'exact' | 'loose' | 'pattern';
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"[si]?`;
const PATTERN = String.raw`/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/[a-z]*`;
const PROPERTY = new RegExp(String.raw`\[(${QUOTED}|[^=\]]+)=(${QUOTED}|${PATTERN}|[^\]]*)\]`, 'gs');

/** Reads a part that a `getBy…` call or a text filter made. Any other part gives `undefined`. */
export function parseQuery({ engine, body }: Part): Query | undefined {
  const by = engine.replace('internal:', '');
  if (by === engine) return undefined;
  if (by === 'text' || by === 'label' || by === 'has-text' || by === 'has-not-text') {
    return { by, text: readArgument(body, (quoted) => JSON.parse(quoted) as string) };
  }
  const properties = [...body.matchAll(PROPERTY)].map(([, name = '', value = '']): State => [name, value]);
  const inBrackets = (value: string): TextArgument =>
    readArgument(value, (quoted) => quoted.slice(1, -1).replace(/\\(.)/gs, '$1'));
  if (by === 'role') {
    const name = properties.find(([property]) => property === 'name');
    const states = properties.filter((property) => property !== name);
    return { by, role: body.replace(/\[.*/s, ''), ...(name && { name: inBrackets(name[1]) }), states };
  }
  const [attribute, value] = properties[0] ?? ['', ''];
  if (by === 'testid') return { by, attribute, text: inBrackets(value) };
  if (by === 'attr' && (attribute === 'placeholder' || attribute === 'alt' || attribute === 'title')) {
    return { by: attribute, text: inBrackets(value) };
  }
  return undefined;
}

/** The part that Playwright makes for a query. */
export function formatQuery(query: Query): string {
  const inBrackets = (text: TextArgument): string =>
    writeArgument(text, (value) => `"${value.replace(/["\\]/g, '\\$&')}"`);
  switch (query.by) {
    case 'role': {
      const written = query.states.map(([name, value]) => `[${name}=${value}]`);
      const afterName = query.states.findIndex(([name]) => name === 'description' || name === 'pressed');
      if (query.name) written.splice(afterName < 0 ? written.length : afterName, 0, `[name=${inBrackets(query.name)}]`);
      return `internal:role=${query.role}${written.join('')}`;
    }
    case 'testid':
      return `internal:testid=[${query.attribute}=${inBrackets(query.text)}]`;
    case 'placeholder':
    case 'alt':
    case 'title':
      return `internal:attr=[${query.by}=${inBrackets(query.text)}]`;
    default:
      return `internal:${query.by}=${writeArgument(query.text, JSON.stringify)}`;
  }
}

/** The text that a query asks for. A role may come without one. */
export function argumentOf(query: Query): TextArgument | undefined {
  return query.by === 'role' ? query.name : query.text;
}

/** Whether `text` is what the argument asks for, by Playwright's rules. */
export function textSatisfies(text: string, { value, match }: TextArgument): boolean {
  const tidy = (spaced: string): string => spaced.replace(/\s+/g, ' ').trim();
  if (match === 'exact') return tidy(text) === tidy(value);
  if (match === 'loose') return tidy(text).toLowerCase().includes(tidy(value).toLowerCase());
  const end = value.lastIndexOf('/');
  return new RegExp(value.slice(1, end), value.slice(end + 1)).test(text);
}

function readArgument(written: string, unquote: (quoted: string) => string): TextArgument {
  if (written.startsWith('/')) return { value: written, match: 'pattern' };
  const [, quoted, suffix] = /^(".*")([si]?)$/s.exec(written) ?? [];
  return { value: quoted ? unquote(quoted) : written, match: suffix === 'i' ? 'loose' : 'exact' };
}

function writeArgument({ value, match }: TextArgument, quote: (value: string) => string): string {
  return match === 'pattern' ? value : `${quote(value)}${match === 'exact' ? 's' : 'i'}`;
}
