import { replaceSpans, type Span } from '../../portable/text.js';
import { findLabelled } from './find-labelled.js';
import { findCards, findEmails, findIdentifiers, findKeys } from './find-shapes.js';
import type { TextKind } from './map-texts.js';
import { outsideMarkers, SECRET } from './markers.js';
import { type SharedValue, SharedValues } from './shared-values.js';

export interface Secret extends Span {
  sort: 'email' | 'card' | 'shared' | 'labelled' | 'key';
  shared?: SharedValue;
}

/** Knows what must not be stored, shown or sent, whichever test has met it. `TypedValues` adds one test's own values. */
export class Scrubber {
  /** It also knows the secrets in `settings`, and in this process's environment. */
  constructor(
    settings: object = {},
    readonly shared: SharedValues = new SharedValues(),
  ) {
    shared.addVariables(settings);
    shared.addVariables(process.env);
  }

  /** For a text that is shown or sent. */
  hide(text: string, mark: string = SECRET): string {
    return outsideMarkers(text, (part) => replaceSpans(part, this.find(part, 'text', true), () => mark));
  }

  /** In reading order, and with no overlap. */
  find(text: string, kind: TextKind, isShown: boolean): Secret[] {
    const as = (sort: Secret['sort'], spans: Span[]): Secret[] => spans.map((span) => ({ ...span, sort }));
    const isProse = kind === 'text' || kind === 'private';
    // Records are looked up by these texts, so only secrets that every run knows at this point are hidden in them.
    const isKey = kind === 'selector' || kind === 'address';
    const shared = this.shared
      .find(text, ({ isWording, source }) => isProse || (!isWording && !(isKey && source === 'test')))
      .filter(({ isCut }) => !(isKey && isCut));
    if (isKey) return as('shared', shared);
    // Where two matches coincide the first wins, since a shape is recognised in every run and a typed value only in some.
    return inOrder([
      ...as('email', findEmails(text)),
      ...as('card', findCards(text)),
      ...as('shared', shared),
      ...(kind === 'name' ? [] : [...as('labelled', findLabelled(text)), ...as('key', findKeys(text))]),
      ...(isProse && isShown ? as('key', findIdentifiers(text)) : []),
    ]);
  }
}

/** Secrets that overlap become one. */
export function inOrder(secrets: Secret[]): Secret[] {
  const kept: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || secret.start >= last.end) kept.push(secret);
    else if (secret.end > last.end) kept[kept.length - 1] = { start: last.start, end: secret.end, sort: 'labelled' };
  }
  return kept;
}
