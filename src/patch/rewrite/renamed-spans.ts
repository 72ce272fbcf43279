import type { Rename } from '../../events/finding.js';
import { addTo } from '../../portable/add-to.js';
import { replaceSpans } from '../../portable/text.js';
import { USUAL_TEST_ID } from '../../portable/tokens.js';
import { cssName } from '../../selector/css.js';
import { listItems } from '../../selector/css-list.js';
import type { Token } from '../../selector/locator.js';
import { parseSelector } from '../../selector/playwright/parse.js';

/** A place in a selector string, and what a rename makes of it. */
export interface RenamedSpan {
  start: number;
  end: number;
  after: string;
  renames: Rename[];
  /** It is under `:not`, so finding an element says nothing for it. */
  isNegated: boolean;
}

export interface Renaming {
  renames: Rename[];
  /** Those that the config names, beside the usual ones. */
  testIdAttributes: string[];
}

const TAKES_SELECTORS = /^(:(?:has|is|not|where|nth-match|light|near|above|below|left-of|right-of)\()(.*)\)$/s;

/** The whole tokens of a selector string that were renamed, in reading order. A text that it looks for is never one. */
export function renamedSpans(selector: string, renaming: Renaming): RenamedSpan[] {
  const tokens = tokensOf(selector, 0, false);
  // A selector that names the new token too was written for both versions.
  const isNamed = ({ of, from, to }: Rename): boolean =>
    tokens.some(({ token }) => respell(token, { ...renaming, renames: [{ of, from: to, to: from }] }));
  const byName = byOldName(renaming.renames);
  const renames = [
    ...new Set(tokens.flatMap(({ token }) => namesIn(token)).flatMap((name) => byName.get(name) ?? [])),
  ].filter(({ from }) => selector.includes(from) || selector.includes(cssName(from)));
  const open = { ...renaming, renames: renames.filter((rename) => !isNamed(rename)) };
  return tokens.flatMap(({ token, start, isNegated }) => {
    const respelt = respell(token, open);
    if (!respelt) return [];
    const [lead, tail] = unchangedEnds(token.source, respelt.source);
    const after = respelt.source.slice(lead, respelt.source.length - tail);
    return { start: start + lead, end: start + token.source.length - tail, after, renames: respelt.renames, isNegated };
  });
}

export const withSpans = (text: string, spans: RenamedSpan[]): string =>
  replaceSpans(text, spans, (_, { after }) => after);

const indexes = new WeakMap<Rename[], Map<string, Rename[]>>();

export function byOldName(renames: Rename[]): Map<string, Rename[]> {
  const known = indexes.get(renames);
  if (known) return known;
  const index = new Map<string, Rename[]>();
  for (const rename of renames) addTo(index, rename.from, rename);
  indexes.set(renames, index);
  return index;
}

function namesIn(token: Token): string[] {
  if (token.type === 'attribute') return [token.name, token.value, ...token.value.split(/\s+/)];
  return token.type === 'class' || token.type === 'id' ? [token.value] : [];
}

function tokensOf(selector: string, offset: number, isNegated: boolean): PlacedToken[] {
  const placeOf = finderIn(selector, offset);
  return parseSelector(selector).flatMap(({ prefix = '', lead, tokens }) => {
    placeOf(prefix + lead);
    return tokens.flatMap((token) => {
      const start = placeOf(token.source);
      const [, opening = '', inner = token.source] = TAKES_SELECTORS.exec(token.source) ?? [];
      const items = opening || token.type === 'other' ? listItems(inner) : [];
      if (!opening && items.length < 2) return { token, start, isNegated };
      const placeOfItem = finderIn(inner, start + opening.length);
      return items.flatMap((item) => tokensOf(item, placeOfItem(item), isNegated || opening === ':not('));
    });
  });
}

interface PlacedToken {
  token: Token;
  start: number;
  isNegated: boolean;
}

/** Finds each piece of a text after the one before. */
function finderIn(text: string, offset: number): (piece: string) => number {
  let done = 0;
  return (piece) => {
    const start = Math.max(text.indexOf(piece, done), done);
    done = start + piece.length;
    return offset + start;
  };
}

function respell(token: Token, renaming: Renaming): { source: string; renames: Rename[] } | undefined {
  const used: Rename[] = [];
  const renamed = (of: Rename['of'] | undefined, name: string): string => {
    const rename = renaming.renames.find((each) => each.of === of && each.from === name);
    if (rename) used.push(rename);
    return rename?.to ?? name;
  };
  let source = '';
  if (token.type === 'class' || token.type === 'id')
    source = token.source.charAt(0) + cssName(renamed(token.type, token.value));
  else if (token.type === 'attribute') {
    const { name, operator, value } = token;
    const isTestId = USUAL_TEST_ID.test(name) || renaming.testIdAttributes.includes(name);
    const of = operator !== '=' ? undefined : name === 'id' ? name : isTestId ? 'test-id' : undefined;
    const fresh = name === 'class' ? value.replace(/\S+/g, (word) => renamed(name, word)) : renamed(of, value);
    // XPath has no escapes, so a value with both quotes cannot be written there.
    if (fresh.includes('"') && fresh.includes("'")) return undefined;
    source = token.write(renamed('attribute', name), fresh);
  }
  return used.length > 0 ? { source, renames: used } : undefined;
}

/** How much of each end stays, in whole names and marks: a name that is split between pieces is then never edited. */
function unchangedEnds(before: string, after: string): [number, number] {
  const [was = [], is = []] = [before, after].map((text) => text.match(/[\w\\\u0080-\uffff-]+|./gs) ?? []);
  const sharedBy = (a: string[], b: string[]): string[] => {
    const differing = a.findIndex((word, index) => word !== b[index]);
    return a.slice(0, Math.min(differing < 0 ? a.length : differing, a.length - 1, b.length - 1));
  };
  const lead = sharedBy(was, is);
  const tail = sharedBy(was.slice(lead.length).reverse(), is.slice(lead.length).reverse());
  return [lead.join('').length, tail.join('').length];
}
