import { cssUnits } from './css-units.js';
import { parseQuery, type Query, type TextArgument } from './query.js';
import { ANY_FRAME, ENTER_FRAME, type Part, splitSelector } from './split-selector.js';
import { xpathUnits } from './xpath-units.js';

/** The smallest piece of a selector that says something about one element: a compound, a step, a `getBy…`, a filter. */
export interface Unit {
  /** What joins it to the unit before: ` >> `, a combinator, slashes. */
  lead: string;
  /** `filter` narrows what the unit before it found. `opaque` finds elements in a way that we do not read. */
  syntax: 'css' | 'xpath' | 'query' | 'filter' | 'opaque';
  /** Their sources, joined, are the unit as written. */
  tokens: Token[];
  query?: Query;
}

export type Token = { source: string } & (
  | { type: 'tag' | 'class' | 'id'; value: string }
  /** `write` gives the source of the same test with another name and value. */
  | { type: 'attribute'; name: string; operator: string; value: string; write(name: string, value: string): string }
  | { type: 'text'; text: TextArgument; write(value: string): string }
  | { type: 'position' | 'other' }
);

export function toUnits(selector: string): Unit[] {
  return splitSelector(selector).flatMap((part, index) => {
    const [first, ...rest] = unitsOf(part) as [Unit, ...Unit[]];
    return [{ ...first, lead: `${index > 0 ? ' >> ' : ''}${first.lead}` }, ...rest];
  });
}

export const sourceOf = (unit: Unit): string => unit.tokens.map((token) => token.source).join('');

export const fromUnits = (units: readonly Unit[]): string =>
  units
    .map((unit) => unit.lead + sourceOf(unit))
    .join('')
    .replace(/^ >> /, '');

/** The index of the unit that finds the element itself. Any after it are filters. */
export const subjectOf = (units: readonly Unit[]): number => units.findLastIndex((unit) => unit.syntax !== 'filter');

/** The texts that a unit looks for. */
export function textsOf({ query, tokens }: Unit): TextArgument[] {
  if (!query) return tokens.flatMap((token) => (token.type === 'text' ? [token.text] : []));
  if (query.by === 'role') return query.name ? [query.name] : [];
  return query.by === 'testid' || query.by === 'has-not-text' ? [] : [query.text];
}

export const isPositional = (unit: Unit): boolean => unit.tokens.some((token) => token.type === 'position');

/** The selector up to its last frame boundary (empty for the page itself), and the rest. */
export function splitAtFrame(selector: string): { frame: string; inner: string } {
  const sources = splitSelector(selector).map((part) => part.source);
  const start = sources.findLastIndex((source) => source === ENTER_FRAME || source === ANY_FRAME) + 1;
  const frame = sources.slice(0, start).map((source) => `${source} >> `);
  return { frame: frame.join(''), inner: sources.slice(start).join(' >> ') };
}

const FILTERS = /^(nth|visible|internal:(has|has-not|has-text|has-not-text|and|describe))$/;
const ATTRIBUTE_ENGINES = /^(id|data-testid|data-test-id|data-test)$/;

function unitsOf(part: Part): Unit[] {
  const { engine, body, source } = part;
  const whole = (syntax: Unit['syntax'], token: Token): Unit[] => [{ lead: '', syntax, tokens: [token] }];
  const query = parseQuery(part);
  const syntax = FILTERS.test(engine) ? 'filter' : query ? 'query' : 'opaque';
  if (query) return [{ lead: '', syntax, tokens: [{ type: 'other', source }], query }];
  if (ATTRIBUTE_ENGINES.test(engine)) {
    const write = (name: string, value: string): string =>
      ATTRIBUTE_ENGINES.test(name) && /^[\w-]+$/.test(value)
        ? `${name}=${value}`
        : `[${name}=${JSON.stringify(value)}]`;
    return whole('opaque', { type: 'attribute', name: engine, operator: '=', value: unquote(body), source, write });
  }
  if (engine === 'text') {
    const match = body.startsWith('/') ? 'pattern' : unquote(body) === body ? 'loose' : 'exact';
    const write = (value: string): string =>
      match === 'loose' && !/>>|^["'/]/.test(value) ? `text=${value}` : `text=${JSON.stringify(value)}`;
    return whole('opaque', { type: 'text', text: { value: unquote(body), match }, source, write });
  }
  const [first, ...rest] = engine === 'css' ? cssUnits(body) : engine === 'xpath' ? xpathUnits(body) : [];
  if (!first) return whole(syntax, { type: engine === 'nth' ? 'position' : 'other', source });
  return [{ ...first, lead: source.slice(0, source.length - body.length) + first.lead }, ...rest];
}

const unquote = (text: string): string =>
  /^(["']).*\1$/s.test(text) ? text.slice(1, -1).replace(/\\(.)/gs, '$1') : text;
