// Tells whether the fields of a document have kept what the test entered. No value leaves the page.
import type { Outline } from '../driver/outline.js';
import { refOf } from './markup.js';

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const entries = new Map<Field, { entered: string; ref: number }>();
let actedOn: Element | undefined;
/** What is being typed or pasted. The browser may cut it short, as at a field's `maxlength`. */
let offered = '';

/** What is entered into this element from now on is the test's doing. */
export function expectEntry(element: Element): void {
  for (const type of actedOn ? [] : ['beforeinput', 'input']) addEventListener(type, noteEntry, true);
  actedOn = element;
  offered = '';
}

/** The entries that have gone since this was last asked. */
export function takeGoneEntries(): Pick<Outline, 'lostEntries' | 'removedFields'> {
  const lostEntries: number[] = [];
  const removedFields: number[] = [];
  for (const [field, { entered, ref }] of entries) {
    // A mask may add to what was entered, such as a country's code before a phone number.
    if (field.isConnected && valueIn(field).includes(entered)) continue;
    (field.isConnected ? lostEntries : removedFields).push(ref);
    entries.delete(field);
  }
  return { lostEntries, removedFields };
}

function noteEntry(event: Event): void {
  const path = event.composedPath();
  const [field] = path;
  if (!(field instanceof Element && field.matches('input:not([type=radio],[type=file]),textarea,select'))) return;
  const isTarget = actedOn !== undefined && (path.includes(actedOn) || (actedOn as HTMLLabelElement).control === field);
  const ref = actedOn && isTarget ? refOf(actedOn) : event.isTrusted && entries.get(field as Field)?.ref;
  if (!ref) return;
  const value = valueIn(field as Field);
  if (event.type === 'beforeinput') {
    offered = lettersOf((event as InputEvent).data ?? '');
    // A key at the end of a full field makes no `input` event.
    const isAtEnd = (field as HTMLInputElement).selectionStart === (field as Field).value.length;
    entries.set(field as Field, { entered: isAtEnd ? value + offered : offered, ref });
    return;
  }
  entries.set(field as Field, { entered: value.includes(offered) ? value : offered, ref });
  offered = '';
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

const valueIn = (field: Field): string =>
  field.type === 'checkbox' ? String(field.matches(':checked')) : lettersOf(field.value);
