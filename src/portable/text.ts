import { LIMITS, SHORT_DIGEST } from './thresholds.js';

/** A regular expression that matches this text and nothing else. Git's extended syntax reads it the same way. */
export const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export const plural = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Replaces places in a text. They must be in reading order, and not overlap. */
export function replaceSpans<Span extends { start: number; end: number }>(
  text: string,
  spans: Span[],
  replace: (found: string, span: Span) => string,
): string {
  const pieces = spans.map(
    (span, index) =>
      text.slice(spans[index - 1]?.end ?? 0, span.start) + replace(text.slice(span.start, span.end), span),
  );
  return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

/** FNV-1a: enough to tell that a text has changed, and too short to give the text back. */
export function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(36);
}

export const quoted = (text: string, length = LIMITS.quotedName): string =>
  `"${text.length > length ? `${text.slice(0, length - 1)}…` : text}"`;

/** Tells the texts of a page apart, and is too short to give one back. */
export const digest = (text: string): string => hash(text).slice(-SHORT_DIGEST);

/** The same for wordings that differ only in case, spacing and punctuation. */
export const digestOfWords = (text: string): string =>
  digest(text.toLowerCase().replace(/[^\p{L}\d]/gu, '') || text.trim());
