import { toLiteral } from '../literal.js';
import type { Dialect } from '../locator.js';
import { argumentFor } from './by.js';
import { formsOf } from './forms.js';
import { parseSelector } from './parse.js';
import { type ByPart, isWay, splitParts } from './parts.js';
import { printSelector } from './print.js';

export const SELENIUM: Dialect = {
  parse: parseSelector,
  print: printSelector,
  toCode,
  quoted: /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/s,
  formsOf,
};

/** A lone search is shown as its `By`, and one within an element with the calls that led there. */
function toCode(selector: string): string {
  const parts = splitParts(selector);
  const searches = parts.filter(({ how }) => isWay(how) || how === 'unknown');
  const [only] = searches;
  if (only && isWay(only.how) && searches.length === 1) return byCode(only);
  return parts
    .flatMap((part, index) => {
      const [next, afterNext] = parts.slice(index + 1);
      if (part.how === 'unknown') return 'element';
      if (part.how === 'shadow') return 'getShadowRoot()';
      if (!isWay(part.how)) return [];
      const isItem = next?.how === 'item' && afterNext !== undefined;
      return isItem ? `findElements(${byCode(part)})[${next.body}]` : `findElement(${byCode(part)})`;
    })
    .join('.');
}

function byCode(part: ByPart): string {
  const own = isWay(part.how) ? argumentFor(part.how, part) : undefined;
  return own === undefined ? `By.css(${toLiteral(part.body)})` : `By.${part.how}(${toLiteral(own)})`;
}
