// A test has one `By` for each search, so whatever the engine drafts must become one CSS selector, XPath or link text.
import { cssUnits } from '../css.js';
import { callsOf, type Query, type Tagged, type Token, type Unit } from '../locator.js';
import { attribute } from './by.js';
import { parseSelector } from './parse.js';
import { type ByPart, isWay, joinParts, splitParts } from './parts.js';
import { printSelector } from './print.js';

/** One call of a draft in the languages that can say it. `xpath` goes on from the call before. */
interface Piece {
  css?: string | undefined;
  xpath?: string | undefined;
  linkText?: string | undefined;
}

/** The locators of one `By` that say what a draft says. They search where the stale one did. */
export function formsOf(draft: readonly Unit[], stale: readonly Unit[], element: Tagged): Unit[][] {
  const held = stale.filter(({ isHeld }) => isHeld);
  const own = draft.slice(draft[0]?.isHeld ? 1 : 0);
  const takesFirst = own.at(-1)?.syntax === 'filter' && own.at(-1)?.tokens[0]?.type === 'position';
  const calls = callsOf(takesFirst ? own.slice(0, -1) : own);
  // What a `:has()` asks for is looked up as a search of its own, and goes back into the selector afterwards.
  const isOfFilter = calls.length > 1 && calls.length === callsOf(stale).length - held.length;
  if (isOfFilter && own.every(({ syntax }) => syntax === 'css')) return [[...held, ...own]];
  const [only] = calls.length === 1 ? splitParts(printSelector(calls.flat())) : [];
  const parts = only && isWay(only.how) ? [only] : joined(calls, element, held.length > 0);
  // A suite that finds by id or name goes on doing so where it can.
  const style = splitParts(printSelector(stale)).at(-1)?.how;
  return parts.map((part) => {
    const how = part.how === 'css' && (style === 'id' || style === 'name') ? style : part.how;
    return [...held, ...parseSelector(joinParts([{ ...part, how }])), ...(takesFirst ? own.slice(-1) : [])];
  });
}

function joined(calls: Unit[][], element: Tagged, isInside: boolean): ByPart[] {
  const ways = calls.reduce<Piece[][]>(
    (starts, call, index) => {
      const pieces = piecesOf(call, index === calls.length - 1 ? element : undefined, index === 0);
      return starts.flatMap((start) => pieces.map((piece) => [...start, piece]));
    },
    [[]],
  );
  return ways.flatMap((pieces): ByPart[] => {
    const all = (language: keyof Piece): string[] | undefined =>
      pieces.length > 0 && pieces.every((piece) => piece[language] !== undefined)
        ? pieces.map((piece) => piece[language] ?? '')
        : undefined;
    const [css, xpath, [link, another] = []] = [all('css')?.join(' '), all('xpath')?.join(''), all('linkText')];
    if (css) return [{ how: 'css', body: css }];
    if (link && !another) return [{ how: 'linkText', body: JSON.stringify(link) }];
    return xpath ? [{ how: 'xpath', body: isInside ? xpath.replace(/^\//, './') : xpath }] : [];
  });
}

/** `element` is given for the call that finds it. */
function piecesOf(call: Unit[], element: Tagged | undefined, isFirst: boolean): Piece[] {
  const [{ query }] = call as [Unit];
  if (query) return ofQuery(query, element);
  const [{ how, body }] = splitParts(printSelector(call)) as [ByPart];
  if (how === 'xpath') return isFirst ? [{ xpath: body }] : [];
  return /^(css|id|name)$/.test(how) ? [ofCss(body)] : [];
}

function ofQuery(query: Query, element: Tagged | undefined): Piece[] {
  const withText = (value: string, write: (quoted: string) => string): Piece[] => {
    const quoted = xpathString(value);
    return quoted ? [{ xpath: write(quoted) }] : [];
  };
  if (query.by === 'has-text') return withText(query.text.value, (text) => `[contains(normalize-space(), ${text})]`);
  if (query.by === 'role' && !query.name) {
    const tags = element || query.role !== 'dialog' ? [] : [ofCss('dialog')];
    return query.states.length > 0 ? [] : [ofCss(attribute('role', query.role)), ...tags];
  }
  const words = query.by === 'role' ? query.name : query.text;
  // The engine drafts each text both ways, and only the exact one is the same in XPath.
  if (!element || words?.match !== 'exact' || query.by === 'has-not-text') return [];
  const { value } = words;
  const { tag, attrs } = element;
  const among = (names: readonly string[], start = tag): Piece[] =>
    names.filter((name) => attrs[name] === value).map((name) => ofCss(start + attribute(name, value)));
  const byOwnText = withText(value, (text) => `//${tag}[normalize-space()=${text}]`);
  const byText = [...(tag === 'a' ? [{ ...byOwnText[0], linkText: value }] : []), ...byOwnText];
  const byLabel = [
    ...withText(value, (text) => `//label[normalize-space()=${text}]//${tag}`),
    ...withText(value, (text) => `//${tag}[@id=//label[normalize-space()=${text}]/@for]`),
  ];
  switch (query.by) {
    case 'testid':
      return among(query.attributes, '');
    case 'text':
      return byText;
    case 'label':
      return [...among(['aria-label']), ...byLabel];
    case 'role':
      return [...among(['aria-label', 'value']), ...(/^(input|select|textarea)$/.test(tag) ? [] : byText)];
    default:
      return among([query.by]);
  }
}

function ofCss(css: string): Piece {
  const units = cssUnits(css, () => undefined);
  const steps = units.map(({ lead, tokens, isAside }) => {
    const tests = tokens.filter(({ type }) => type !== 'tag').map(xpathTest);
    const tag = tokens[0]?.type === 'tag' ? tokens[0].value : '*';
    return isAside || tests.includes(undefined)
      ? undefined
      : `${lead.includes('>') ? '/' : '//'}${tag}${tests.join('')}`;
  });
  // The items of a list with commas would each need the scope.
  if (units[0]?.syntax !== 'css') return {};
  return { css, xpath: steps.includes(undefined) ? undefined : steps.join('') };
}

function xpathTest(token: Token): string | undefined {
  const value = 'value' in token && xpathString(token.value);
  if (!value) return undefined;
  if (token.type === 'id') return `[@id=${value}]`;
  if (token.type === 'class') return `[contains(@class, ${value})]`;
  return token.type === 'attribute' && token.operator === '=' && /^[\w-]+$/.test(token.name)
    ? `[@${token.name}=${value}]`
    : undefined;
}

/** XPath has no escapes, so it cannot quote a text that has both quotes. */
function xpathString(text: string): string | undefined {
  const quote = ['"', "'"].find((mark) => !text.includes(mark));
  return quote && `${quote}${text}${quote}`;
}
