import type { Token, Unit } from './units.js';

const NAME = String.raw`(?:[\w\u0080-\uffff-]|\\[\da-fA-F]{1,6} ?|\\.)+`;
const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const SIMPLE = new RegExp(String.raw`^(?:\*|[.#]?${NAME}|\[(?:${STRING}|[^\]"'])*\]|::?[\w-]+)`, 's');
const ATTRIBUTE = new RegExp(
  String.raw`^\[\s*(${NAME})\s*(?:([~|^$*]?=)\s*(${STRING}|[^\s\]]*)(\s+[is])?)?\s*\]$`,
  's',
);
const TEXT = new RegExp(String.raw`^:(has-text|text-is|text)\(\s*(${STRING})\s*\)$`, 's');

/** The compounds of a CSS selector. A list of selectors, or anything that cannot be read, gives none. */
export function cssUnits(css: string): Unit[] {
  const units: Unit[] = [];
  for (let rest = css; rest; ) {
    const lead = /^\s*[>+~]?\s*/.exec(rest)?.[0] ?? '';
    if (lead || units.length === 0) units.push({ lead, syntax: 'css', tokens: [] });
    rest = rest.slice(lead.length);
    const simple = SIMPLE.exec(rest)?.[0];
    if (!simple) return [];
    const source = rest.slice(0, rest[simple.length] === '(' ? closingOf(rest, simple.length) : simple.length);
    units.at(-1)?.tokens.push(toToken(source));
    rest = rest.slice(source.length);
  }
  return units;
}

/** The index after the bracket that closes the one at `open`. */
export function closingOf(text: string, open: number): number {
  let depth = 0;
  for (const { 0: found, index } of text.slice(open).matchAll(new RegExp(`${STRING}|[()[\\]]`, 'gs'))) {
    if (found === '(' || found === '[') depth++;
    else if ((found === ')' || found === ']') && --depth === 0) return open + index + 1;
  }
  return text.length;
}

export const cssName = (name: string): string =>
  name.replace(/[^\w\u00a0-\uffff -]| |(?<=^-?)\d/g, (char) =>
    /[\d\s\p{Cc}]/u.test(char) ? `\\${char.charCodeAt(0).toString(16).padStart(6, '0')}` : `\\${char}`,
  );

export const cssString = (value: string, quote = '"'): string =>
  `${quote}${value
    .replaceAll('\\', '\\\\')
    .replaceAll(quote, `\\${quote}`)
    .replace(/[\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}${quote}`;

const unescaped = (written: string): string =>
  (/^["']/.test(written) ? written.slice(1, -1) : written).replace(/\\([\da-f]{1,6}) ?|\\(.)/gis, (_, hex, char) =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : char,
  );

function toToken(source: string): Token {
  if (/^[.#]/.test(source))
    return { type: source[0] === '#' ? 'id' : 'class', value: unescaped(source.slice(1)), source };
  const attribute = ATTRIBUTE.exec(source);
  if (attribute) {
    const [, name = '', operator = '', written = '', flag = ''] = attribute;
    const quote = /^["']/.exec(written)?.[0];
    const write = (newName: string, value: string): string => {
      const quoted = !quote && /^[a-z][\w-]*$/i.test(value) ? value : cssString(value, quote);
      return `[${cssName(newName)}${operator && `${operator}${quoted}${flag}`}]`;
    };
    return { type: 'attribute', name: unescaped(name), operator, value: unescaped(written), source, write };
  }
  const [, pseudo, text] = TEXT.exec(source) ?? [];
  if (text) {
    const write = (value: string): string => `:${pseudo}(${cssString(value, text[0])})`;
    return {
      type: 'text',
      text: { value: unescaped(text), match: pseudo === 'text-is' ? 'exact' : 'loose' },
      source,
      write,
    };
  }
  if (/^:(nth-|first-|last-)/.test(source)) return { type: 'position', source };
  return /^[:[*]/.test(source) ? { type: 'other', source } : { type: 'tag', value: source.toLowerCase(), source };
}
