import type { AnswerOrder } from '../events/step-times.js';
import { addTo } from '../portable/add-to.js';

/** One thing that the app did after an action. It never holds a value. */
export interface Fact {
  kind: FactKind;
  text: string;
  /** For a field or an answer: the write that it belongs to. */
  of?: string | undefined;
  /** For one that has varied: whether each of the last green runs had it, as `0` and `1`, the latest last. */
  runs?: string | undefined;
}

export type FactKind =
  /** A request, such as `PUT /api/orders/*` or `POST /graphql (AddTag)`. A `repeat` is a write that may come twice. */
  | 'read'
  | 'write'
  | 'repeat'
  | 'failure'
  /** A write that `repair` has kept from the server. No baseline has one. */
  | 'stopped'
  /** The name of a field that a write sent with something in it, and the class of that write's status. */
  | 'field'
  | 'answer'
  /** The digest of an uncaught error. */
  | 'error'
  /** Where the page or a new tab went, the path of a document that was asked for, and the extension of a downloaded file. */
  | 'address'
  | 'document'
  | 'popup'
  | 'download'
  /** A native app went to another screen. */
  | 'screen'
  /** The words of what came. A `passing` notice may not have shown. `closed` is a dialog that went. */
  | 'dialog'
  | 'heading'
  | 'notice'
  | 'passing'
  | 'closed'
  /** The page changed: its `words`, its `numbers`, the action's `switch`, or its markup in direct `reaction` to the action. */
  | 'change'
  /** A field lost its entry, or was removed with it. The text is the name of the action that entered it. */
  | 'lost'
  | 'removed'
  /** How the action found its element: `on` or `off`, and `revealed` by an earlier action. */
  | 'switch'
  | 'reach';

/** What the app did from one action to the next, or to the end of the test. */
export interface Effect {
  /** A digest of the action and its selector. */
  name: string;
  /** The test opened an address itself. */
  isLoad?: boolean | undefined;
  /** Its driver saw no methods of requests, and no errors. */
  lacksRequests?: boolean | undefined;
  /** Its page was not seen again, as when the next action is in another frame. */
  lacksPage?: boolean | undefined;
  /** Only from a driver that does not watch every run: the day on which this was seen, counted from 1970. */
  watchedOn?: number | undefined;
  facts: Fact[];
  /** The time from its end to the next action. */
  ms: number;
  /** For how long its page was watched afterwards. It is left out if a request was still under way then. */
  watchedMs?: number | undefined;
  /** How many distinct requests it made. */
  requests: number;
  /** Digests of the first lines of text that came, and that went. They are left out after a new document. */
  came?: string[] | undefined;
  went?: string[] | undefined;
  /** Only on a test's first: digests of what its last page had in the console, and of other sites' requests that had not succeeded. */
  noise?: string[];
  /** Only on a test's first, if the test has had requests. */
  order?: AnswerOrder | undefined;
}

/** The effects of a test's actions on its green runs, in their order. */
export type Baseline = Effect[];

/** In a fact's text, this stands for a typed value or a secret. */
export const HIDDEN = '…';

/** A word with a digit is data, such as an amount, an id or a code. */
export const withoutData = (text: string): string => text.replace(/[a-z]*\d[a-z\d]*/gi, '#');

export const factsOf = <Some extends Fact>({ facts }: { facts: Some[] }, ...kinds: FactKind[]): Some[] =>
  facts.filter(({ kind }) => kinds.includes(kind));

/** For each action of a run, its place in the baseline: the second use of a name goes with the second there. */
export function placesIn(baseline: Baseline, run: Pick<Effect, 'name'>[]): (number | undefined)[] {
  const places = new Map<string, number[]>();
  for (const [place, { name }] of baseline.entries()) addTo(places, name, place);
  return run.map(({ name }) => places.get(name)?.shift());
}

/** A debounced or batched request may fall to an action this many before or after its own. */
export const NEARBY = 3;

export const nearby = <Item>(items: Item[], index: number): Item[] =>
  items.slice(Math.max(0, index - NEARBY), index + NEARBY + 1);
