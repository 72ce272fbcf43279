/**
 * What an expectation that is a part of a text becomes when that text is reworded: the new text, without what has stayed
 * around the part. Gives `undefined` if the old text did not hold it.
 */
export function reword(expected: string, before: string, now: string): string | undefined {
  const start = before.toLowerCase().indexOf(expected.toLowerCase());
  if (start < 0) return undefined;
  const pieces = piecesOf(now);
  for (const piece of piecesOf(before.slice(0, start))) {
    if (!isAlike(piece, pieces[0])) break;
    pieces.shift();
  }
  for (const piece of piecesOf(before.slice(start + expected.length)).toReversed()) {
    if (!isAlike(piece, pieces.at(-1))) break;
    pieces.pop();
  }
  return pieces.join('').trim();
}

const piecesOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+|./gsu) ?? [];

/** A number outside the expectation is data. */
const isAlike = (a: string, b = ''): boolean => a === b || (/\d/.test(a) && /\d/.test(b));
