// Between the parts of a selector and Selenium's `By`.
import { unlessThrown } from '../../portable/errors.js';
import { cssAttribute, cssName, cssUnits } from '../css.js';
import type { Token } from '../locator.js';
import { type SearchPart, SearchSyntax } from '../searches/syntax.js';

/** The ways to find that a selector keeps apart. Selenium sends `By.className` and `By.tagName` as CSS. */
const WAYS = ['css', 'id', 'name', 'xpath', 'linkText', 'partialLinkText'] as const;
export type Way = (typeof WAYS)[number];

/** The body of `id` and `name` is CSS too, and that of a link's text is JSON. */
export type ByPart = SearchPart<Way>;

export const BY: SearchSyntax<Way> = new SearchSyntax('by', WAYS);

/** A locator as WebDriver takes it. */
export interface WireLocator {
  using: string;
  value: string;
}

const USING = { xpath: 'xpath', linkText: 'link text', partialLinkText: 'partial link text' } as const;

/** The methods of `By` that take one string. */
export const METHODS = ['id', 'name', 'className', 'tagName', 'css', 'xpath', 'linkText', 'partialLinkText'] as const;
export type Method = (typeof METHODS)[number];

/** A tag name that CSS would read in the same way. To WebDriver, `p.note` and `o:p` are names too. */
const PLAIN_TAG = /^([a-z][\w-]*|\*)$/i;
/** How `By.id` and `By.name` reach the browser. */
const ID_OR_NAME = /^\*\[(id|name)="([^"\\\n]|\\.)*"\]$/;

/** Gives `undefined` for a locator that no part would say exactly, which is then left to Selenium. */
export function fromWire({ using, value }: WireLocator): ByPart | undefined {
  if (typeof value !== 'string') return undefined;
  if (using === USING.xpath) return { how: 'xpath', body: value };
  for (const how of ['linkText', 'partialLinkText'] as const)
    if (using === USING[how]) return { how, body: JSON.stringify(value) };
  if (using !== 'css selector' && !(using === 'tag name' && PLAIN_TAG.test(value))) return undefined;
  const [, asked] = ID_OR_NAME.test(value) ? compoundOf(value) : [];
  if (asked?.type !== 'attribute' || !asked.value) return { how: 'css', body: value };
  const isId = asked.name === 'id';
  const body =
    isId && !/^-?\d|\s/.test(asked.value) ? `#${cssName(asked.value)}` : cssAttribute(asked.name, asked.value);
  return { how: isId ? 'id' : 'name', body };
}

export function toWire(part: ByPart): WireLocator {
  const { how, body } = part;
  if (how === 'xpath') return { using: USING.xpath, value: body };
  // In quirks mode `#id` ignores case, which `By.id` never does.
  const exact = how === 'id' || how === 'name' ? argumentFor(how, part) : undefined;
  if (exact !== undefined) return { using: 'css selector', value: `*${cssAttribute(how, exact)}` };
  if (how !== 'linkText' && how !== 'partialLinkText') return { using: 'css selector', value: body };
  return { using: USING[how], value: argumentFor(how, part) ?? '' };
}

/** Whether a script finds just what WebDriver does. A driver reads a link's text in its own way, and may refuse a tag name. */
export const isScriptable = ({ using }: WireLocator): boolean => using === 'css selector' || using === USING.xpath;

/** The string with which a method of `By` finds what a part finds, if it can. */
export function argumentFor(method: Method, { how, body }: ByPart): string | undefined {
  if (how === 'linkText' || how === 'partialLinkText')
    return method === how ? unlessThrown(() => String(JSON.parse(body))) : undefined;
  if (how === 'xpath') return method === how ? body : undefined;
  if (method === 'css') return body;
  const tokens = compoundOf(body);
  const [only] = tokens.length === 1 ? tokens : [];
  if (method === 'className') {
    const names = tokens.flatMap((token) => (token.type === 'class' ? [token.value] : []));
    return names.length > 0 && names.length === tokens.length ? names.join(' ') : undefined;
  }
  if (method === 'tagName') return only?.type === 'tag' ? only.source : undefined;
  if (only?.type === 'id') return method === 'id' ? only.value : undefined;
  const isWhole = only?.type === 'attribute' && only.operator === '=' && !/\si\s*\]$/i.test(only.source);
  return isWhole && only.name === method && (method === 'id' || method === 'name') ? only.value : undefined;
}

/** The tokens of a CSS selector that is about one element. Any other has none. */
function compoundOf(css: string): Token[] {
  const [unit, another] = cssUnits(css, () => undefined);
  return unit && !another && !unit.lead ? unit.tokens : [];
}
