import { callsOf, type Dialect, type Tagged, type Unit } from '../locator.js';
import { parserOf, type SearchReader } from './parse.js';
import type { SearchPart, SearchSyntax } from './syntax.js';

/** What sets one WebDriver client's locators apart from another's. */
export interface Spelling<Way extends string> {
  syntax: SearchSyntax<Way>;
  read: SearchReader<Way>;
  printCall(units: Unit[]): SearchPart<Way>[];
  /** The single searches that say what a draft says. */
  searchesFor(draft: Draft<Way>): SearchPart<Way>[];
  toCode(selector: string): string;
}

/** A locator that the engine would like, in place of a stale search. */
export interface Draft<Way extends string> {
  /** Each call, with the first part that it is printed as. */
  calls: { units: Unit[]; part: SearchPart<Way> }[];
  element: Tagged;
  /** How the stale search was written. */
  style: SearchPart<Way>['how'] | undefined;
  /** It searches within an element that the test holds. */
  isInside: boolean;
}

export function searchDialect<Way extends string>(spelling: Spelling<Way>): Dialect {
  const { syntax, printCall } = spelling;
  const parse = parserOf(syntax, spelling.read);
  const print = (units: readonly Unit[]): string => syntax.join(callsOf(units).flatMap(printCall));

  /** A test has one string for each search, so a draft must become one. It searches where the stale one did. */
  function formsOf(draft: readonly Unit[], stale: readonly Unit[], element: Tagged): Unit[][] {
    const held = stale.filter(({ isHeld }) => isHeld);
    const own = draft.slice(draft[0]?.isHeld ? 1 : 0);
    const takesFirst = own.at(-1)?.syntax === 'filter' && own.at(-1)?.tokens[0]?.type === 'position';
    const calls = callsOf(takesFirst ? own.slice(0, -1) : own);
    // What a `:has()` asks for is looked up as a search of its own, and goes back into the selector afterwards.
    const isOfFilter = calls.length > 1 && calls.length === callsOf(stale).length - held.length;
    if (isOfFilter && own.every((unit) => unit.syntax === 'css')) return [[...held, ...own]];
    const searches = spelling.searchesFor({
      calls: calls.map((units) => ({ units, part: printCall(units)[0] as SearchPart<Way> })),
      element,
      style: syntax.split(print(stale)).at(-1)?.how,
      isInside: held.length > 0,
    });
    return searches.map((part) => [...held, ...parse(syntax.join([part])), ...(takesFirst ? own.slice(-1) : [])]);
  }

  return { parse, print, formsOf, toCode: spelling.toCode, quoted: /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/s };
}
