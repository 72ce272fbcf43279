/** One text, and the one that has taken its place. */
export type Replacement = [before: string, now: string];

const MOST_CONTEXT = 6; // Words and signs on each side of a change. With more, only the whole text is tried.

const piecesOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+|./gsu) ?? [];

/**
 * The ways in which one change may be written in a source file, longest first: as a whole, and with less and less of
 * what has stayed around it, since that may be put together elsewhere. The old side always keeps a word.
 */
export function replacementsOf(before: string, now: string): Replacement[] {
  const old = piecesOf(before);
  const current = piecesOf(now);
  const shorter = Math.min(old.length, current.length);
  let start = 0;
  while (start < shorter && old[start] === current[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === current.at(-1 - end)) end++;
  const found = new Map([[before, now]]);
  for (let left = Math.max(0, start - MOST_CONTEXT); left <= start; left++) {
    for (let right = Math.max(0, end - MOST_CONTEXT); right <= end; right++) {
      const part = (pieces: string[]): string => pieces.slice(left, pieces.length - right).join('');
      found.set(part(old), part(current));
    }
  }
  return [...found].filter(([part]) => /[\p{L}\p{N}]/u.test(part)).sort(([a], [b]) => b.length - a.length);
}

/** Matches `source` where it begins and ends with whole words. */
export const asWholeWords = (source: string, flags = ''): RegExp =>
  new RegExp(`${BETWEEN_WORDS}${source}${BETWEEN_WORDS}`, `gu${flags}`);

const BETWEEN_WORDS = String.raw`(?:(?<![\p{L}\p{N}])|(?![\p{L}\p{N}])|(?<=\\[a-z]))`;
