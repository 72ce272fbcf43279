// A record's key cannot be sealed, since it is looked up.
import type { RecordKey, StoredRecord } from '../../events/memory-entry.js';
import { escapePattern } from '../../portable/text.js';
import { NUMBERED } from './markers.js';
import type { TypedValues } from './typed-values.js';

/**
 * Whether a step's key holds a code that the test typed only later. A code is new in each run, so nothing is lost by
 * leaving the step out. Words are kept, as the test wrote them.
 */
export function holdsTypedCode({ selector, page }: Pick<RecordKey, 'selector' | 'page'>, typed: TypedValues): boolean {
  const markers = [...typed.markersIn(selector), typed.hideInAddress(page)].join().matchAll(NUMBERED);
  return [...markers].some(
    ([, number = '']) => !`${selector} ${page}`.includes(`‹${number}›`) && isRunData(typed.valueOf(number) ?? ''),
  );
}

/** A timestamp, a counter or a random token, as opposed to a word that someone chose. */
export const isRunData = (text: string): boolean =>
  !/["\\]|‹00/.test(text) && /\d{3}|[a-z]\d+[a-z]|\d[a-z]+\d|[\da-z]{5}\d|\d[\da-z]{5}/i.test(text);

/** Whether a stored selector is this one, with a value hidden that this run does not know because its set-up has not run. */
export function standsFor(stored: StoredRecord, selector: string, typed: TypedValues): boolean {
  const numbers = stored.selector.match(/(?<=‹)00\d+/g) ?? [];
  if (numbers.length === 0 || numbers.some((number) => typed.valueOf(number) !== undefined)) return false;
  const [, ...values] =
    new RegExp(`^${escapePattern(stored.selector).replace(/‹00\d+›/g, '(.+)')}$`).exec(selector) ?? [];
  const body = JSON.stringify(typed.parse(stored.body, selector));
  return values.length > 0 && values.every((value) => body.includes(value));
}
