import MagicString from 'magic-string';
import type { Change, Edit } from './fix-plan.js';

/** Splices edits into the text that their positions refer to. They must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const result = new MagicString(text);
  for (const { start, before, after } of edits) {
    if (before) result.update(start, start + before.length, after);
    else result.appendLeft(start, after);
  }
  return result.toString();
}

/** Where a line of a text is once some changes are made, since an edit above it may add or remove lines. */
export function lineAfter(line: number, original: string, changes: Iterable<Change>): number {
  const lines = (text: string): number => text.split('\n').length;
  return [...changes]
    .flatMap((change) => change.edits)
    .filter(({ start, before, after }) => lines(before) !== lines(after) && lines(original.slice(0, start)) < line)
    .reduce((moved, { before, after }) => moved + lines(after) - lines(before), line);
}

export function anyOverlap(edits: readonly Edit[]): boolean {
  const overlap = (a: Edit, b: Edit): boolean =>
    a.start < b.start + b.before.length && b.start < a.start + a.before.length;
  return edits.some((edit, index) => edits.slice(0, index).some((earlier) => overlap(edit, earlier)));
}
