import { LIMITS } from './limits.js';

const SHORT_DIGEST = 4; // Characters, about 20 bits. Two texts of one page seldom share them.

/** A regular expression that matches this text and nothing else. Git's extended syntax reads it the same way. */
export const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export const plural = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** A place in a text. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces places in a text. They must be in reading order, and not overlap. */
export function replaceSpans<Place extends Span>(
  text: string,
  spans: Place[],
  replace: (found: string, span: Place) => string,
): string {
  const pieces = spans.map(
    (span, index) =>
      text.slice(spans[index - 1]?.end ?? 0, span.start) + replace(text.slice(span.start, span.end), span),
  );
  return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

/** FNV-1a: enough to tell that a text has changed. A text that is nearly known can be found by trying. */
export function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(36);
}

export const quoted = (text: string, length = LIMITS.quotedName): string =>
  `"${text.length > length ? `${text.slice(0, length - 1)}…` : text}"`;

/** Ends a clause with a full stop. It gets a capital only if it starts with a word of ours, and not with code or an address. */
export const sentence = (clause: string): string =>
  `${clause.replace(/^(the|a|it|after|what|typing|opening) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;

/** Tells the texts of a page apart. */
export const digest = (text: string): string => hash(text).slice(-SHORT_DIGEST);

/** The same for wordings that differ only in case, spacing and punctuation. */
export const digestOfWords = (text: string): string =>
  digest(text.toLowerCase().replace(/[^\p{L}\d]/gu, '') || text.trim());
