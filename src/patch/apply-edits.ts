import MagicString from 'magic-string';
import type { Edit } from './fix-plan.js';

/** Splices edits into the text that their positions refer to. They must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const result = new MagicString(text);
  for (const { start, before, after } of edits) {
    if (before) result.update(start, start + before.length, after);
    else result.appendLeft(start, after);
  }
  return result.toString();
}

export function anyOverlap(edits: readonly Edit[]): boolean {
  const overlap = (a: Edit, b: Edit): boolean =>
    a.start < b.start + b.before.length && b.start < a.start + a.before.length;
  return edits.some((edit, index) => edits.slice(0, index).some((earlier) => overlap(edit, earlier)));
}
