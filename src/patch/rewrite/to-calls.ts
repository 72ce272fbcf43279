import { parseQuery } from '../../selector/query.js';
import { ENTER_FRAME, type Part, splitSelector } from '../../selector/split-selector.js';
import { type Quote, toCode, WRAPPERS } from '../../selector/to-code.js';

/** The calls that add these parts to a locator. An inner locator needs `page`, the code for the page. */
export function toCalls(parts: Part[], quote: Quote, page: string | undefined): string[] | undefined {
  const calls: string[] = [];
  for (const [index, part] of parts.entries()) {
    const wrap = WRAPPERS.get(part.engine);
    const previous = parts[index - 1];
    if (wrap) {
      const inner = toCalls(splitSelector(JSON.parse(part.body) as string), quote, page);
      if (!inner || !page) return undefined;
      calls.push(wrap([page, ...inner].join('.')));
    } else if (part.source === ENTER_FRAME && previous && isPlain(previous) && !narrows(previous)) {
      calls.push(`frameL${calls.pop()?.slice(1)}`);
    } else calls.push(toCode(part.source, quote));
  }
  return calls;
}

/** Whether a user would write the part in a selector string. */
export function isPlain({ engine }: Part): boolean {
  return !engine.startsWith('internal:');
}

/** Whether the part picks among the elements so far, where others look inside them. */
export function narrows({ engine }: Part): boolean {
  return /^(nth|visible|internal:(has|has-not|has-text|has-not-text|and|or|describe))$/.test(engine);
}

/** A part as Playwright's public engines spell it, for a place that can hold only a string. */
export function toPlain(part: Part): string | undefined {
  if (isPlain(part)) return part.source;
  const query = parseQuery(part);
  const quoted = (value: string): string => `"${value.replace(/["\\]/g, '\\$&')}"`;
  if (query?.by === 'testid' && query.text.match === 'exact' && /^[\w-]+$/.test(query.attribute)) {
    return `[${query.attribute}=${quoted(query.text.value)}]`;
  }
  if (query?.by !== 'role' || query.states.length > 0 || query.name?.match === 'pattern') return undefined;
  if (!query.name) return `role=${query.role}`;
  const name = quoted(query.name.value);
  return `role=${query.role}[name${query.name.match === 'exact' ? `=${name}` : `*=${name}i`}]`;
}

export function sameParts(a: Part[], b: Part[]): boolean {
  return a.length === b.length && a.every((part, index) => part.source === b[index]?.source);
}
