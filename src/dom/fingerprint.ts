import { hash } from '../portable/text.js';
import { PRIVATE_ATTRIBUTE } from '../portable/tokens.js';
import { markupOf } from './markup.js';
import { PageReader } from './page-reader.js';
import { followPath, lineOf, pathOf } from './tree.js';

const LONGEST_KEY = 12; // A longer value of a private attribute is a session's, and new in each run.

/** Raised when records come to hide more, so that a green run replaces those that were written before. */
const VERSION = 2;

/** The path to an element, and a digest of all that a record would say of it. */
export function fingerprintOf(element: Element): string {
  const { ref, box, focused, used, drawing, ...facts } = new PageReader().factsOf(element);
  const line = lineOf(element).map((step) => ({ ...markupOf(step), ref: 0 }));
  // A new look-alike must be recorded too, even though the element itself has not changed.
  const alike = document.getElementsByTagName(element.localName).length;
  // A long private value is a session's, and new in each run.
  const lasting = (name: string, value: unknown): unknown =>
    PRIVATE_ATTRIBUTE.test(name) && String(value).length > LONGEST_KEY ? undefined : value;
  return `${pathOf(element)}:${hash(JSON.stringify([VERSION, facts, line, alike], lasting))}`;
}

/** The recorded element, if it is where it was and as it was. A list is judged by its first item. */
export function asRecorded(fingerprint: string): Element | undefined {
  const element = followPath(fingerprint.replace(/:.*/, ''));
  return element && fingerprintOf(element) === fingerprint.replace(/\+.*/, '') ? element : undefined;
}
