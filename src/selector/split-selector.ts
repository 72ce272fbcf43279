/** One link of a Playwright selector: what stands between two `>>`. */
export interface Part {
  /** Such as `css`, `xpath`, `text`, `nth` or `internal:role`. */
  engine: string;
  body: string;
  /** The part as written. */
  source: string;
}

export const ENTER_FRAME = 'internal:control=enter-frame';
/** What `page.frameLocator()` with no selector starts with: the rest is looked for in every frame. */
export const ANY_FRAME = 'internal:control=any-frame';

/** Splits a selector at each `>>` that Playwright would split it at. */
export function splitSelector(selector: string): Part[] {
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
  return [...sources, selector.slice(start)].map((source) => toPart(source.trim()));
}

export function joinParts(parts: readonly Part[]): string {
  return parts.map((part) => part.source).join(' >> ');
}

function toPart(source: string): Part {
  const [, engine, body] = /^\*?([\w+:-]+)\s*=(.*)$/s.exec(source) ?? [];
  if (engine !== undefined && body !== undefined) return { engine, body, source };
  if (/^(".*"|'.*')$/s.test(source)) return { engine: 'text', body: source, source };
  return { engine: /^(\(*\/\/|\.\.)/.test(source) ? 'xpath' : 'css', body: source, source };
}
