// How Playwright's calls share out a selector, for those who trace a locator to its source.

import { type Quote, toLiteral } from '../literal.js';
import { callOf, callsOf, type Nesting, type Query, type TextArgument, type Token, type Unit } from '../locator.js';
import { canFollowScope } from './chains.js';
import { FRAME_SOURCES, parseSelector } from './parse.js';
import { printSelector, quoteValue } from './print.js';

/** The methods that make a locator. */
export const FACTORIES: readonly string[] = (
  'locator getByRole getByText getByLabel getByPlaceholder getByAltText getByTitle getByTestId frameLocator ' +
  'contentFrame owner filter visible within first last nth and or describe'
).split(' ');

export const isFactory = (method: string | undefined): boolean => FACTORIES.includes(method ?? '');

/** `a.within(b)` is `b.locator(a)`: the chain goes on from its argument, and its receiver is the inner locator. */
export const startsAtArgument = (method: string | undefined): boolean => method === 'within';

/** What one call, or one option of a call, adds to a selector. */
export interface Part extends Pick<Unit, 'query'> {
  source: string;
  /** Its one token, if it is no CSS selector or XPath. */
  token?: Token;
  /** A user would write it in a selector string. */
  isPlain: boolean;
  /** It picks among the elements so far, where others look inside them. */
  narrows: boolean;
  /** It takes a text for a substring. */
  isLoose: boolean;
}

export const partsOf = (selector: string): Part[] => (selector ? toParts(parseSelector(selector)) : []);

export const toParts = (locator: readonly Unit[]): Part[] =>
  callsOf(locator).map((units) => {
    const source = printSelector(units);
    const { syntax, tokens, query } = units[0] as Unit;
    const token = syntax === 'css' || syntax === 'xpath' ? undefined : tokens[0];
    const narrows = syntax === 'filter' || (token?.type === 'nested' && token.how === 'or');
    const isLoose = /"i(\]|$)|:has-text|:text\(|contains\(|^text=[^"']/.test(source);
    return { source, token, query, isPlain: !source.startsWith('internal:'), narrows, isLoose };
  });

/** The parts as the one that `locator(other)` and `within` add, if they find the same that way. */
export function asChain(parts: Part[]): Part | undefined {
  const inner = parts.flatMap(({ source }) => parseSelector(source));
  const chain = callOf('opaque', { type: 'nested', how: 'chain', inner, source: '' });
  return canFollowScope(inner) ? toParts([chain])[0] : undefined;
}

export const isChain = (part: Part | undefined): boolean =>
  part?.token?.type === 'nested' && part.token.how === 'chain';

export const entersFrame = (part: Part | undefined): boolean => part?.source === FRAME_SOURCES.one;

export const sameParts = (a: Part[], b: Part[]): boolean =>
  a.length === b.length && a.every((part, index) => part.source === b[index]?.source);

/** What each call added, with the spacing that the source gave it. `selectors` are those after each call. */
export function addedByEach(selectors: string[]): string[] {
  const rest = (text: string, start: string): string => text.slice(start.length).replace(/^ >> /, '');
  const added = selectors.map((selector, index) => rest(selector, selectors[index - 1] ?? ''));
  // Playwright enters a frame with the next call, but in the source that belongs to the call that named the frame.
  for (const [index, text] of added.entries()) {
    if (index === 0 || !text.startsWith(FRAME_SOURCES.one)) continue;
    added[index - 1] = [added[index - 1], FRAME_SOURCES.one].filter(Boolean).join(' >> ');
    added[index] = rest(text, FRAME_SOURCES.one);
  }
  return added;
}

/** The start that `all()` may have given a selector, and what was added to that. */
export const splitAtItem = (selector: string): (string | undefined)[] =>
  /^(.* >> nth=\d+)(?: >> (.*))?$/s.exec(selector)?.slice(1) ?? [];

/** The string that a call was given, without what its options added. */
export const stringIn = (added: string): string => added.split(' >> internal:')[0] ?? '';

/** Whether a position would stand at this offset of a selector. That page "3" is also the third child is chance. */
export const isPosition = (selector: string, start: number): boolean =>
  /(nth[\w-]*[(=]|\[)$/.test(selector.slice(0, start));

/** The parts as Playwright's public engines spell them, for a place that can hold only a string. */
export function toPlain(parts: Part[]): string | undefined {
  const sources = parts.map(({ source, query, isPlain }) => {
    if (isPlain) return source;
    if (query?.by === 'testid' && query.text.match === 'exact' && /^[\w-]+$/.test(query.attributes.join()))
      return `[${query.attributes.join()}=${quoteValue(query.text.value)}]`;
    if (query?.by !== 'role' || query.states.length > 0 || query.name?.match === 'pattern') return undefined;
    if (!query.name) return `role=${query.role}`;
    const name = quoteValue(query.name.value);
    return `role=${query.role}[name${query.name.match === 'exact' ? `=${name}` : `*=${name}i`}]`;
  });
  return sources.includes(undefined) ? undefined : sources.join(' >> ');
}

const NESTINGS: Record<Nesting, (inner: string) => string> = {
  has: (inner) => `filter({ has: ${inner} })`,
  'has-not': (inner) => `filter({ hasNot: ${inner} })`,
  and: (inner) => `and(${inner})`,
  or: (inner) => `or(${inner})`,
  chain: (inner) => `locator(${inner})`,
};
const METHODS = { text: 'Text', label: 'Label', placeholder: 'Placeholder', alt: 'AltText', title: 'Title' };

/** A selector as it is shown: the calls that build it, with no `page`. */
export const toCode = (selector: string): string =>
  toParts(parseSelector(selector))
    .map((part) => partToCode(part, "'"))
    .join('.');

/** The calls that add these parts to a locator in a test. An inner locator needs `page`, the code for the page. */
export function toCalls(parts: Part[], quote: Quote, page: string | undefined): string[] | undefined {
  const calls: string[] = [];
  for (const [index, part] of parts.entries()) {
    const previous = parts[index - 1];
    if (part.token?.type === 'nested') {
      const inner = toCalls(toParts(part.token.inner), quote, page);
      if (!inner || !page) return undefined;
      calls.push(NESTINGS[part.token.how]([page, ...inner].join('.')));
    } else if (entersFrame(part) && previous?.isPlain && !previous.narrows)
      calls.push(`frameL${calls.pop()?.slice(1)}`);
    else calls.push(partToCode(part, quote));
  }
  return calls;
}

function partToCode({ source, token, query }: Part, quote: Quote): string {
  if (query) return queryToCode(query, quote);
  switch (token?.type) {
    case 'nested':
      return NESTINGS[token.how](toCode(printSelector(token.inner)));
    case 'frame':
      return token.isAny ? 'frameLocator()' : 'contentFrame()';
    case 'position':
      return token.index === 0 ? 'first()' : token.index === -1 ? 'last()' : `nth(${token.index})`;
    case 'visible':
      return `filter({ visible: ${token.isVisible} })`;
    case 'intent':
      return `describe(${toLiteral(token.says, quote)})`;
    default:
      return `locator(${toLiteral(source, quote)})`;
  }
}

function queryToCode(query: Query, quote: Quote): string {
  const argument = ({ value, match }: TextArgument): string => (match === 'pattern' ? value : toLiteral(value, quote));
  switch (query.by) {
    case 'role': {
      const texts = [query.name, ...query.states.map(([, value]) => value)];
      const options = [
        ...(query.name ? [`name: ${argument(query.name)}`] : []),
        ...(texts.some((text) => typeof text === 'object' && text.match === 'exact') ? ['exact: true'] : []),
        ...query.states.map(
          ([name, value]) => `${name.replace('-h', 'H')}: ${typeof value === 'string' ? value : argument(value)}`,
        ),
      ];
      return `getByRole(${toLiteral(query.role, quote)}${options.length > 0 ? `, { ${options.join(', ')} }` : ''})`;
    }
    case 'testid':
      return `getByTestId(${argument(query.text)})`;
    case 'has-text':
      return `filter({ hasText: ${argument(query.text)} })`;
    case 'has-not-text':
      return `filter({ hasNotText: ${argument(query.text)} })`;
    default:
      return `getBy${METHODS[query.by]}(${argument(query.text)}${query.text.match === 'exact' ? ', { exact: true }' : ''})`;
  }
}
