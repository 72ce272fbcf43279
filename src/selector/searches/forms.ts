// Every WebDriver client can search by CSS, by XPath and by a link's text, so those are what a draft is turned into.
import { cssAttribute, cssUnits } from '../css.js';
import type { Query, Tagged, Token } from '../locator.js';
import { xpathString } from '../xpath.js';
import type { Draft } from './search-dialect.js';

export interface Form {
  how: 'css' | 'xpath' | 'linkText';
  /** That of a link's text is JSON. */
  body: string;
}

/** One call of a draft in the languages that can say it. `xpath` goes on from the call before. */
interface Piece {
  css?: string | undefined;
  xpath?: string | undefined;
  linkText?: string | undefined;
}

/** The calls of a draft, joined into one search in each way that is possible. */
export function joinedForms({ calls, element, isInside }: Draft<string>): Form[] {
  const ways = calls.reduce<Piece[][]>(
    (starts, call, index) => {
      const pieces = piecesOf(call, index === calls.length - 1 ? element : undefined, index === 0);
      return starts.flatMap((start) => pieces.map((piece) => [...start, piece]));
    },
    [[]],
  );
  return ways.flatMap((pieces): Form[] => {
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
function piecesOf(
  { units, part: { how, body } }: Draft<string>['calls'][number],
  element: Tagged | undefined,
  isFirst: boolean,
): Piece[] {
  const query = units[0]?.query;
  if (query) return ofQuery(query, element);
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
    return query.states.length > 0 ? [] : [ofCss(cssAttribute('role', query.role)), ...tags];
  }
  const words = query.by === 'role' ? query.name : query.text;
  // The engine drafts each text both ways, and only the exact one is the same in XPath.
  if (!element || words?.match !== 'exact' || query.by === 'has-not-text') return [];
  const { value } = words;
  const { tag, attrs } = element;
  const among = (names: readonly string[], start = tag): Piece[] =>
    names.filter((name) => attrs[name] === value).map((name) => ofCss(start + cssAttribute(name, value)));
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
