// The probes as WebDriver runs them. It has no selector engine of its own, and tells nothing of a page unasked.
import { unlessThrown } from '../portable/errors.js';
import type { SearchPart } from '../selector/searches/syntax.js';
import { watchActs } from './acts.js';
import { FIRST_REF } from './markup.js';
import * as probes from './probes.js';
import { query } from './query.js';

export interface PageQuestion {
  /** What finds the probe's elements. `ref` names one instead. */
  parts?: SearchPart[];
  ref?: number;
  probe?: string;
  /** In place of a probe: several searches, whose refs are the result. */
  searches?: SearchPart[][];
  argument?: unknown;
  /** How many of the elements go back with the answer. */
  returns?: number;
}

export interface PageAnswer {
  /** The browser could not read the selector. */
  isInvalid: boolean;
  result: unknown;
  state: PageState;
  /** What has been pasted into the page since its last answer. */
  pasted: string[];
}

export interface PageState {
  url: string;
  /** Tells this document from any other. */
  document: number;
  isFrame: boolean;
  /** Not every browser tells an HTTP status. */
  status: number | undefined;
  requests: SeenRequests;
}

export interface SeenRequests {
  /** Those that got an HTTP error. */
  failed: { url: string; type: string; status: number }[];
  /** All that have ended since the last answer. */
  ended: SeenRequests['failed'];
  /** The browser had lost track of some before we began to watch. */
  hasGap: boolean;
}

const pasted: string[] = [];

watchActs();
// To ask the page right after a paste could dismiss an alert that the paste has opened.
addEventListener('paste', ({ clipboardData }) => pasted.push(clipboardData?.getData('text/plain') ?? ''), true);

/** The question and the answer travel as JSON text, with the elements beside it. */
export async function answer(
  json: string,
  start: ParentNode | ParentNode[] | null,
  requests: () => SeenRequests,
): Promise<[string, Element[]]> {
  const { parts, ref, searches, probe, argument, returns = 0 } = JSON.parse(json) as PageQuestion;
  const found = parts ? unlessThrown(() => query([start ?? document].flat(), parts)) : [];
  const named = ref === undefined ? undefined : probes.elementOf(ref);
  const matches = named ? [named] : (found ?? []).map(toElement);
  const run = probe && found ? (Reflect.get(probes, probe) as (...args: unknown[]) => unknown) : undefined;
  const reply: PageAnswer = {
    isInvalid: !found,
    result: searches ? searches.map(refsFoundBy) : await run?.(matches, argument),
    state: pageState(requests),
    pasted: pasted.splice(0),
  };
  return [JSON.stringify(reply, 'toJSON' in [] ? keepArrays : undefined), matches.slice(0, returns)];
}

/** To a probe, a shadow root is its host. */
const toElement = (node: ParentNode): Element => (node instanceof ShadowRoot ? node.host : (node as Element));

const refsFoundBy = (parts: SearchPart[]): number[] | undefined =>
  unlessThrown(() => probes.refsOf(query([document], parts).map(toElement)));

/** Old libraries give arrays a `toJSON` that makes strings of them. */
function keepArrays(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return Array.isArray(this[key]) ? this[key] : value;
}

function pageState(requests: () => SeenRequests): PageState {
  // A test may have faked the page's clock, and its timeline with it.
  const [navigation] = unlessThrown(() => performance.getEntriesByType('navigation')) ?? [];
  return {
    url: location.href,
    document: FIRST_REF,
    isFrame: window !== top,
    status: (navigation as PerformanceNavigationTiming | undefined)?.responseStatus || undefined,
    requests: unlessThrown(requests) ?? { failed: [], ended: [], hasGap: false },
  };
}
