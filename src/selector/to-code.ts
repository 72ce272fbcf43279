import { parseQuery, type Query, type TextArgument } from './query.js';
import { ANY_FRAME, ENTER_FRAME, type Part, splitSelector } from './split-selector.js';

export type Quote = "'" | '"' | '`';

/** The calls that take another locator, by the engine that each adds. */
export const WRAPPERS: ReadonlyMap<string, (inner: string) => string> = new Map([
  ['internal:has', (inner) => `filter({ has: ${inner} })`],
  ['internal:has-not', (inner) => `filter({ hasNot: ${inner} })`],
  ['internal:and', (inner) => `and(${inner})`],
  ['internal:or', (inner) => `or(${inner})`],
  ['internal:chain', (inner) => `locator(${inner})`],
]);

/** The calls that build a selector, such as `locator('form').getByLabel('City')`. */
export function toCode(selector: string, quote: Quote = "'"): string {
  return splitSelector(selector)
    .map((part) => partToCode(part, quote))
    .join('.');
}

/** A string literal that holds `text` and nothing else, whatever the text is. */
export function toLiteral(text: string, quote: Quote = "'"): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (sequence, char) => (char === '"' ? char : sequence))
    .replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`)
    .replaceAll(quote, `\\${quote}`);
  return `${quote}${quote === '`' ? escaped.replaceAll('${', '\\${') : escaped}${quote}`;
}

function partToCode(part: Part, quote: Quote): string {
  const query = parseQuery(part);
  if (query) return queryToCode(query, quote);
  const wrap = WRAPPERS.get(part.engine);
  if (wrap) return wrap(toCode(JSON.parse(part.body) as string, quote));
  if (part.source === ENTER_FRAME) return 'contentFrame()';
  if (part.source === ANY_FRAME) return 'frameLocator()';
  switch (part.engine) {
    case 'nth':
      return { '0': 'first()', '-1': 'last()' }[part.body] ?? `nth(${part.body})`;
    case 'visible':
      return `filter({ visible: ${part.body} })`;
    case 'internal:describe':
      return `describe(${toLiteral(JSON.parse(part.body) as string, quote)})`;
    default:
      return `locator(${toLiteral(part.source, quote)})`;
  }
}

const METHODS = {
  text: 'getByText',
  label: 'getByLabel',
  placeholder: 'getByPlaceholder',
  alt: 'getByAltText',
  title: 'getByTitle',
};

function queryToCode(query: Query, quote: Quote): string {
  const argument = ({ value, match }: TextArgument): string => (match === 'pattern' ? value : toLiteral(value, quote));
  switch (query.by) {
    case 'role': {
      const options = [
        ...(query.name ? [`name: ${argument(query.name)}`] : []),
        ...(query.name?.match === 'exact' ? ['exact: true'] : []),
        ...query.states.map(([name, value]) => `${name.replace('-h', 'H')}: ${value.replace(/"[si]$/, '"')}`),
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
      return `${METHODS[query.by]}(${argument(query.text)}${query.text.match === 'exact' ? ', { exact: true }' : ''})`;
  }
}
