// Tells whether the fields of a document have kept what the test entered. No value leaves the page.
import { refOf } from './markup.js';

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const entries = new Map<Field, { entered: string; ref: number }>();
let actedOn: Element | undefined;

/** What is entered into this element from now on is the test's doing. */
export function expectEntry(element: Element): void {
  if (!actedOn) addEventListener('input', noteEntry, { capture: true, passive: true });
  actedOn = element;
}

/** The refs of the elements whose entry has gone since this was last asked. */
export function takeLostEntries(): number[] {
  const lost: number[] = [];
  for (const [field, { entered, ref }] of entries) {
    // A mask may add to what was entered, such as a country's code before a phone number.
    const isKept = valueIn(field).includes(entered);
    if (field.isConnected && !isKept) lost.push(ref);
    if (!field.isConnected || !isKept) entries.delete(field);
  }
  return lost;
}

function noteEntry(event: Event): void {
  const path = event.composedPath();
  const [field] = path;
  if (!(field instanceof Element && field.matches('input:not([type=radio],[type=file]),textarea,select'))) return;
  const isTarget = actedOn !== undefined && (path.includes(actedOn) || (actedOn as HTMLLabelElement).control === field);
  const ref = actedOn && isTarget ? refOf(actedOn) : event.isTrusted && entries.get(field as Field)?.ref;
  if (ref) entries.set(field as Field, { entered: valueIn(field as Field), ref });
}

const valueIn = (field: Field): string =>
  field.type === 'checkbox' ? String(field.matches(':checked')) : field.value.toLowerCase().replace(/[^\p{L}\d]/gu, '');
