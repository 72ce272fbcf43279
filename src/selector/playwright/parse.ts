import { unlessThrown } from '../../portable/errors.js';
import { cssString, cssUnits, type PseudoReader } from '../css.js';
import type { Nesting, Query, State, TextArgument, Unit } from '../locator.js';
import { callOf, PARSED_KEPT, queryCall, sourceOf, VISIBLE } from '../locator.js';
import { unreadIn } from '../unread.js';
import { xpathUnits } from '../xpath.js';

export const FRAME_SOURCES = { one: 'internal:control=enter-frame', any: 'internal:control=any-frame' };

const ATTRIBUTE_ENGINES = /^(id|data-testid|data-test-id|data-test)$/;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"[si]?`;
const PATTERN = String.raw`/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/[a-z]*`;
const PROPERTY = new RegExp(String.raw`\[(${QUOTED}|[^=\]]+)=(${QUOTED}|${PATTERN}|[^\]]*)\]`, 'gs');

const parsed = new Map<string, Unit[]>();

/** Every step asks several times, and a test uses the same few selectors again and again. */
export function parseSelector(selector: string): Unit[] {
  if (parsed.size >= PARSED_KEPT) parsed.clear();
  const units = parsed.get(selector) ?? split(selector).flatMap(readPart).map(withUnread);
  parsed.set(selector, units);
  return units;
}

/** The attributes that the setting `testIdAttribute` names. It may be a list with commas, which a selector quotes. */
export const testIdAttributesIn = (setting: string): string[] => setting.match(/[^\s,"]+/g) ?? [];

/** Splits a selector at each `>>` that Playwright would split it at. */
function split(selector: string): string[] {
  const sources: string[] = [];
  let start = 0;
  let quote = '';
  for (let index = 0; index < selector.length; index++) {
    const char = selector.charAt(index);
    if (char === '\\') index++;
    else if (quote) quote = char === quote ? '' : quote;
    // In `text=it's`, a quote that does not open the text is an ordinary character.
    else if ('"\'`'.includes(char)) quote = /^\s*text\s*=./.test(selector.slice(start, index)) ? '' : char;
    else if (selector.startsWith('>>', index)) {
      sources.push(selector.slice(start, index));
      start = ++index + 1;
    }
  }
  return [...sources, selector.slice(start)].map((source) => source.trim());
}

function readPart(source: string): Unit[] {
  const unnamed = /^(".*"|'.*')$/s.test(source) ? 'text' : /^(\(*\/\/|\.\.)/.test(source) ? 'xpath' : 'css';
  const [, prefix = '', engine = unnamed, body = source] = /^(\*?([\w+:-]+)\s*=)(.*)$/s.exec(source) ?? [];
  if (engine === 'css' || engine === 'xpath') {
    const units = engine === 'css' ? cssUnits(body, readPseudo) : xpathUnits(body);
    return units.map((unit) => (unit.startsCall ? { ...unit, prefix } : unit));
  }
  const read = (): Unit => {
    const query = readQuery(engine, body);
    return query ? { ...queryCall(query), tokens: [{ type: 'query', source }] } : readEngine(engine, body, source);
  };
  return [unlessThrown(read) ?? callOf('opaque', { type: 'other', source })];
}

const readPseudo: PseudoReader = (source, name, text) => {
  if (name === ':visible') return { ...VISIBLE, source };
  if (!text || !/^:(has-text|text-is|text)$/.test(name)) return undefined;
  const write = (value: string): string => `${name}(${cssString(value, text.quote)})`;
  return { type: 'text', text: { value: text.value, match: name === ':text-is' ? 'exact' : 'loose' }, source, write };
};

function readEngine(engine: string, body: string, source: string): Unit {
  const value = /^(["']).*\1$/s.test(body) ? body.slice(1, -1).replace(/\\(.)/gs, '$1') : body;
  const how = /^internal:(has|has-not|and|or|chain)$/.exec(engine)?.[1] as Nesting | undefined;
  if (how)
    return callOf(how === 'or' || how === 'chain' ? 'opaque' : 'filter', {
      type: 'nested',
      how,
      inner: parseSelector(JSON.parse(body)),
      source,
    });
  if (ATTRIBUTE_ENGINES.test(engine)) {
    const write = (name: string, text: string): string =>
      ATTRIBUTE_ENGINES.test(name) && /^[\w-]+$/.test(text) ? `${name}=${text}` : `[${name}=${JSON.stringify(text)}]`;
    return callOf('opaque', { type: 'attribute', name: engine, operator: '=', value, source, write });
  }
  switch (engine) {
    case 'text': {
      const match = body.startsWith('/') ? 'pattern' : value === body ? 'loose' : 'exact';
      const write = (text: string): string =>
        match === 'loose' && !/>>|^["'/]/.test(text) ? `text=${text}` : `text=${JSON.stringify(text)}`;
      return callOf('opaque', { type: 'text', text: { value, match }, source, write });
    }
    case 'nth':
      return callOf('filter', { type: 'position', index: Number(body), fromEnd: body.startsWith('-'), source });
    case 'visible':
      return callOf('filter', { type: 'visible', isVisible: body === 'true', source });
    case 'internal:describe':
      return callOf('filter', { type: 'intent', says: JSON.parse(body), source });
    default:
      return Object.values(FRAME_SOURCES).includes(source)
        ? callOf('frame', { type: 'frame', isAny: source === FRAME_SOURCES.any, source })
        : callOf('opaque', { type: 'other', source });
  }
}

/** Reads a part that a `getBy…` call or a text filter made. */
function readQuery(engine: string, body: string): Query | undefined {
  const [, by] = engine.split('internal:');
  if (by === 'text' || by === 'label' || by === 'has-text' || by === 'has-not-text')
    return { by, text: readArgument(body, JSON.parse) };
  const properties = [...body.matchAll(PROPERTY)].map(([, name = '', written = '']) => {
    const text = readArgument(written, (quoted) => quoted.slice(1, -1).replace(/\\(.)/gs, '$1'));
    return { name, text, state: [name, /^["/]/.test(written) ? text : written] as State };
  });
  if (by === 'role') {
    const named = properties.find(({ name }) => name === 'name');
    const states = properties.filter((property) => property !== named).map(({ state }) => state);
    return { by, role: body.replace(/\[.*/s, ''), ...(named && { name: named.text }), states };
  }
  const { name, text } = properties[0] ?? {};
  if (!name || !text) return undefined;
  if (by === 'testid') return { by, attributes: testIdAttributesIn(name), text };
  return by === 'attr' && (name === 'placeholder' || name === 'alt' || name === 'title')
    ? { by: name, text }
    : undefined;
}

function readArgument(written: string, unquote: (quoted: string) => string): TextArgument {
  if (written.startsWith('/')) return { value: written, match: 'pattern' };
  const [, quoted, suffix] = /^(".*")([si]?)$/s.exec(written) ?? [];
  return { value: quoted ? unquote(quoted) : written, match: suffix === 'i' ? 'loose' : 'exact' };
}

function withUnread(unit: Unit): Unit {
  return { deeper: sourceOf(unit).replace(/:text(-is)?\(/, ':has-text('), ...unit, unread: unreadIn(unit) };
}
