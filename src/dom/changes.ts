// Follows the changes to a document's markup between two outlines. It reads no style, so it starts no transition.
import type { Outline } from '../driver/outline.js';
import { LIMITS } from '../portable/limits.js';

const MOST_RECORDS = 50; // Of one batch of changes. More are a new screen, which the next outline shows.
const MOST_PASSING = 8;
const RESTLESS = 3; // An element that has changed by itself this often does so all the time, as a ticker does.
const OF_AN_ACTION = /^(click|dblclick|input|change|submit|keydown|keyup)$/;

export const NOTICES =
  '[role=alert],[role=status],[aria-live]:not([aria-live=off]),.alert,.toast,.snackbar,.notification,.flash';

const unprompted = new WeakMap<Node, number>();
const passing = new Set<string>();
let mutation: Outline['mutation'];
let observer: MutationObserver | undefined;

export function watchChanges(): void {
  if (observer) return;
  observer = new MutationObserver((records) => note(records.slice(0, MOST_RECORDS)));
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
}

/** What has happened since this was last asked. */
export function takeChanges(): Pick<Outline, 'mutation' | 'passing'> {
  watchChanges();
  const changes = { mutation, passing: [...passing] };
  mutation = undefined;
  passing.clear();
  return changes;
}

function note(records: MutationRecord[]): void {
  // An observer is called right after the listener that made the change, while its event is still the current one.
  const isReaction = OF_AN_ACTION.test(window.event?.type ?? '');
  if (isReaction) mutation = 'reaction';
  for (const target of new Set(records.map((record) => record.target))) {
    const times = isReaction ? 0 : (unprompted.get(target) ?? 0) + 1;
    unprompted.set(target, times);
    if (times < RESTLESS) mutation ??= 'other';
    notePassing((target instanceof Element ? target : target.parentElement)?.closest(NOTICES));
  }
  for (const node of records.flatMap(({ addedNodes }) => [...addedNodes]).slice(0, MOST_RECORDS))
    if (node instanceof Element) notePassing(node.matches(NOTICES) ? node : node.querySelector(NOTICES));
}

function notePassing(notice: Element | null | undefined): void {
  const text = passing.size < MOST_PASSING && notice?.textContent?.replace(/\s+/g, ' ').trim();
  if (text && text.length <= LIMITS.textLength) passing.add(text);
}
