import type { Sighting } from '../match/element-record.js';
import { handlesOf } from './handles.js';

/** A `:not(…)` that keeps a list's siblings out of it, such as the arrows beside a pager's numbers; or empty. */
export function exclusionOf(elements: Sighting[], candidates: Sighting[]): string {
  const [first, second] = elements;
  if (!first || !second) return '';
  const strangers = candidates.filter(
    (other) => other.tag === first.tag && other.lineage[0] === first.lineage[0] && !elements.includes(other),
  );
  const isForeign = (name: string): boolean => !elements.some(({ classes }) => classes.includes(name));
  const marks = strangers.map(
    (other) => handlesOf(other).find(({ type, value }) => type === 'class' && isForeign(value))?.css,
  );
  return marks.length > 0 && marks.every(Boolean) ? `:not(${[...new Set(marks)].join(', ')})` : '';
}
