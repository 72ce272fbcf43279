import { cssUnits } from '../css.js';
import { toLiteral } from '../literal.js';
import { callOf, type Dialect, type Unit } from '../locator.js';
import { joinedForms } from '../searches/forms.js';
import { partsOfCall } from '../searches/print.js';
import { type Draft, searchDialect } from '../searches/search-dialect.js';
import { xpathUnits } from '../xpath.js';
import { argumentFor, BY, type ByPart, type Way } from './by.js';

export const SELENIUM: Dialect = searchDialect({ syntax: BY, read, printCall, searchesFor, toCode });

function read(how: Way, body: string): Unit[] {
  if (how === 'xpath') return xpathUnits(body);
  if (how !== 'linkText' && how !== 'partialLinkText') return cssUnits(body, () => undefined);
  const value = argumentFor(how, { how, body }) ?? body;
  const text = { value, match: how === 'linkText' ? 'exact' : 'loose' } as const;
  return [{ ...callOf('opaque', { type: 'text', text, source: body, write: JSON.stringify }), impliedRole: 'link' }];
}

function printCall(units: Unit[]): ByPart[] {
  return partsOfCall(BY, units).map(withOwnMethod);
}

/** An edit may have left CSS that is no longer an id or a name. */
function withOwnMethod(part: ByPart): ByPart {
  if (part.how !== 'id' && part.how !== 'name') return part;
  return { ...part, how: (['id', 'name'] as const).find((method) => argumentFor(method, part) !== undefined) ?? 'css' };
}

function searchesFor(draft: Draft<Way>): ByPart[] {
  const { calls, style } = draft;
  const [only] = calls.length === 1 ? calls : [];
  const parts: ByPart[] = only && BY.isWay(only.part.how) ? [only.part] : joinedForms(draft);
  // A suite that finds by id or name goes on doing so where it can.
  return parts.map((part) =>
    part.how === 'css' && (style === 'id' || style === 'name') ? { ...part, how: style } : part,
  );
}

/** A lone search is shown as its `By`, and one within an element with the calls that led there. */
function toCode(selector: string): string {
  const parts = BY.split(selector);
  const searches = parts.filter(({ how }) => BY.isWay(how) || how === 'unknown');
  const [only] = searches;
  if (only && BY.isWay(only.how) && searches.length === 1) return byCode(only);
  return parts
    .flatMap((part, index) => {
      const [next, afterNext] = parts.slice(index + 1);
      if (part.how === 'unknown') return 'element';
      if (part.how === 'shadow') return 'getShadowRoot()';
      if (!BY.isWay(part.how)) return [];
      const isItem = next?.how === 'item' && afterNext !== undefined;
      return isItem ? `findElements(${byCode(part)})[${next.body}]` : `findElement(${byCode(part)})`;
    })
    .join('.');
}

function byCode(part: ByPart): string {
  const own = BY.isWay(part.how) ? argumentFor(part.how, part) : undefined;
  return own === undefined ? `By.css(${toLiteral(part.body)})` : `By.${part.how}(${toLiteral(own)})`;
}
