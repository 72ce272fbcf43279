import { hash } from '../portable/text.js';
import { PRIVATE_ATTRIBUTE } from '../portable/tokens.js';
import { markupOf, type PageReader } from './page-reader.js';
import { lineOf, type TreeElement } from './tree.js';

const LONGEST_KEY = 12; // A longer value of a private attribute is a session's, and new in each run.

/** Raised when records come to hold or hide more, so that a green run replaces those that were written before. */
const VERSION = 3;

/** The path to an element, and a digest of what a record would say of it, apart from its place and its looks. */
export function fingerprintOf(reader: PageReader, element: TreeElement): string {
  const { ref, box, focused, used, ...facts } = reader.factsOf(element);
  const line = lineOf(element);
  const markup = line.map((step) => ({ ...markupOf(step), ref: 0 }));
  // A new look-alike must be recorded too, even though the element itself has not changed.
  const alike = reader.tree.count(element.tag);
  const lasting = (name: string, value: unknown): unknown =>
    PRIVATE_ATTRIBUTE.test(name) && String(value).length > LONGEST_KEY ? undefined : value;
  const path = line.map(stepTo).reverse().join('.');
  return `${path}:${hash(JSON.stringify([VERSION, facts, markup, alike], lasting))}`;
}

/** Its index among its siblings. `s` enters a private tree. */
function stepTo(element: TreeElement): string {
  let index = 0;
  for (let before = element.previousElement; before; before = before.previousElement) index++;
  return element.isInner ? `s.${index}` : String(index);
}
