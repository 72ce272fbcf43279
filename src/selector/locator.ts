export const PARSED_KEPT = 1000; // More selectors than a test has, and few enough to cost no memory.

// The locator tree: what a locator asks for, in no framework's syntax. A locator is a list of units.

/** The smallest piece of a locator that says something about one element: a compound, a step, a query, a filter. */
export interface Unit {
  /** `filter` narrows what the unit before it found. `opaque` finds elements in a way that we do not take apart. */
  syntax: 'css' | 'xpath' | 'query' | 'filter' | 'frame' | 'opaque';
  /** It begins a call of its own. Otherwise it goes on with the CSS selector or the XPath of the unit before it. */
  startsCall: boolean;
  /** The CSS combinator or the XPath slashes before it. */
  lead: string;
  /** What the dialect has before that. No one else reads it. */
  prefix?: string;
  tokens: Token[];
  query?: Query;
  /** It steps sideways or up, so its element is not inside the one before. */
  isAside?: boolean;
  /** It stands for an element that the test has found already and holds, so no heal may change or leave it. */
  isHeld?: boolean;
  /** In a framework with no query by role: what it asks for by a tag or by a link's text. */
  impliedRole?: 'link' | 'button' | 'label' | undefined;
  /** Its text is an accessible name, of whatever role. */
  asksForName?: boolean;
  /** What is mentioned in the tokens that we do not take apart. */
  unread?: { hasText: boolean; classes: string[]; texts: string[] };
  /** The unit as it is written to find its text in a child too. */
  deeper?: string;
  /** The dialect took it, and `length` units in all, out of a nested locator. No one else reads it. */
  laidOut?: { from: Unit; length: number; spelling: string };
}

/** `source` is the token as written. With an empty one, the dialect writes it from what it means. */
export type Token = { source: string } & (
  | { type: 'tag' | 'class' | 'id'; value: string }
  /** `write` gives the source of the same test with another name and value. */
  | { type: 'attribute'; name: string; operator: string; value: string; write(name: string, value: string): string }
  | { type: 'text'; text: TextArgument; write(value: string): string }
  /** `index` is given for a position among all the matches, and is negative from their end. */
  | { type: 'position'; fromEnd: boolean; index?: number }
  | { type: 'nested'; how: Nesting; inner: Unit[] }
  | { type: 'visible'; isVisible: boolean }
  /** What the test says that the element is. */
  | { type: 'intent'; says: string }
  /** It enters the frame that was found, or with `isAny` every frame. */
  | { type: 'frame'; isAny: boolean }
  /** `query` stands for its unit's query, `state` is such as `:checked`, and `glue` asks for nothing. */
  | { type: 'query' | 'state' | 'glue' | 'other' }
);

export type Nesting = 'has' | 'has-not' | 'and' | 'or' | 'chain';

/** A search by what users meet, or by a test id. */
export type Query =
  | { by: 'role'; role: string; name?: TextArgument; states: State[] }
  | { by: 'text' | 'label' | 'placeholder' | 'alt' | 'title' | 'has-text' | 'has-not-text'; text: TextArgument }
  | { by: 'testid'; attributes: readonly string[]; text: TextArgument };

/** What else is asked of a role, such as `['level', '2']`. */
export type State = [name: string, value: string | TextArgument];

export interface TextArgument {
  /** The text, or a regular expression with its slashes and flags. */
  value: string;
  match: 'exact' | 'loose' | 'pattern';
}

/** How one framework writes locators. Outside it, a selector is only a name. */
export interface Dialect {
  /** Never throws. The units are shared, and must not be changed. */
  parse(selector: string): Unit[];
  print(units: readonly Unit[]): string;
  /** The calls that build a selector, such as `locator('form').getByLabel('City')`. */
  toCode(selector: string): string;
  /** Captures each piece of a selector that is data rather than code. */
  quoted: RegExp;
  /** For a framework that cannot write every locator: the forms in which it can write a draft for `stale`, if any. */
  formsOf?(draft: readonly Unit[], stale: readonly Unit[], element: Tagged): Unit[][];
}

/** What a framework with no query by role or label needs to know of an element, to find it by its markup. */
export interface Tagged {
  tag: string;
  attrs: Record<string, string>;
}

export const sourceOf = (unit: Unit): string => unit.tokens.map((token) => token.source).join('');

/** The index of the unit that finds the element itself. Any after it are filters. */
export const subjectOf = (units: readonly Unit[]): number => units.findLastIndex((unit) => unit.syntax !== 'filter');

export const isPositional = (unit: Unit): boolean => unit.tokens.some((token) => token.type === 'position');

/** The text that a query asks for. A role may come without one. */
export const argumentOf = (query: Query): TextArgument | undefined => (query.by === 'role' ? query.name : query.text);

/** The texts that a unit looks for. */
export function textsOf({ query, tokens }: Unit): TextArgument[] {
  if (!query) return tokens.flatMap((token) => (token.type === 'text' ? [token.text] : []));
  return query.by === 'testid' || query.by === 'has-not-text' ? [] : [argumentOf(query) ?? []].flat();
}

export const intentOf = (units: readonly Unit[]): string | undefined =>
  units.flatMap(({ tokens }) => tokens).findLast((token) => token.type === 'intent')?.says;

/** Whether `text` is what the argument asks for. */
export function textSatisfies(text: string, { value, match }: TextArgument): boolean {
  const tidy = (spaced: string): string => spaced.replace(/\s+/g, ' ').trim();
  if (match === 'exact') return tidy(text) === tidy(value);
  if (match === 'loose') return tidy(text).toLowerCase().includes(tidy(value).toLowerCase());
  const end = value.lastIndexOf('/');
  return new RegExp(value.slice(1, end), value.slice(end + 1)).test(text);
}

/** The units of each call. */
export function callsOf(units: readonly Unit[]): Unit[][] {
  const starts = [...units.keys()].filter((index) => units[index]?.startsCall);
  return starts.map((start, order) => units.slice(start, starts[order + 1]));
}

/** The units up to the last frame boundary (none for the page itself), and the rest. */
export function splitAtFrame(units: readonly Unit[]): { frame: Unit[]; inner: Unit[] } {
  const start = units.findLastIndex(({ syntax }) => syntax === 'frame') + 1;
  return { frame: units.slice(0, start), inner: units.slice(start) };
}

export const isAnyFrame = (unit: Unit | undefined): boolean =>
  unit?.tokens[0]?.type === 'frame' && unit.tokens[0].isAny;

/** A call with one token. */
export const callOf = (syntax: Unit['syntax'], token: Token): Unit => ({
  syntax,
  startsCall: true,
  lead: '',
  tokens: [token],
});

/** A call with CSS that is only to be printed. */
export const cssCall = (source: string): Unit => callOf('css', { type: 'other', source });

export const queryCall = (query: Query): Unit => ({
  ...callOf(query.by.startsWith('has-') ? 'filter' : 'query', { type: 'query', source: '' }),
  query,
});

export const VISIBLE: Token = { type: 'visible', isVisible: true, source: '' };
export const ENTER_FRAME: Unit = callOf('frame', { type: 'frame', isAny: false, source: '' });

/** Takes one of the matches so far. */
export const nthMatch = (index: number): Unit =>
  callOf('filter', { type: 'position', fromEnd: false, index, source: '' });

/** Enters one of the frame elements that some CSS finds. */
export const nthFrame = (css: string, index: number): Unit[] => [cssCall(css), nthMatch(index), ENTER_FRAME];
