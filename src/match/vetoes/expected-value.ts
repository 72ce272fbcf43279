import { textSatisfies } from '../../selector/query.js';
import { subjectOf, textsOf, type Unit } from '../../selector/units.js';
import { quoted } from '../describe-element.js';
import type { Sighting } from '../element-record.js';
import { hasWords, type Pairing } from '../pairing.js';
import { overlap, wordsOf } from '../words.js';

/** Rule 1: in an assertion, the text that a locator looks for is an expected value. */
export function expectedValue({ target, candidate, question, sameName }: Pairing): string | undefined {
  const { units, purpose } = question;
  if (!purpose.asserts) return undefined;
  const own = units.slice(subjectOf(units));
  const unmet = unmetText(own, candidate);
  if (unmet) return `the assertion looks for the text ${quoted(unmet)}, which it does not have`;
  if (own.some(({ query }) => query?.by === 'role' && query.role === 'alert') && candidate.role !== 'alert')
    return 'it is not an alert';
  if (sameName) return undefined;
  if (units.some(mayHideText)) return 'it says something else, and the assertion may look for the old text';
  // That a message is shown means that message, whatever holds it.
  const isMessage = target.kind === 'content' && !purpose.readsText && hasWords(target.text) && target.label === '';
  const lettersOf = ({ text }: Sighting): string[] => wordsOf(text.replace(/\d+/g, ''));
  return isMessage && lettersOf(target).length > 0 && overlap(lettersOf(target), lettersOf(candidate)) < 0.6
    ? `it says ${quoted(candidate.text)}, not ${quoted(target.text)}`
    : undefined;
}

export function unmetText(units: Unit[], { name, text, label, attrs }: Sighting): string | undefined {
  const own = [name, text, label, attrs.placeholder ?? '', attrs.title ?? '', attrs.alt ?? ''];
  return units.flatMap(textsOf).find((asked) => !own.some((have) => textSatisfies(have, asked)))?.value;
}

/** A piece that we do not take apart, such as an `or`, with a text somewhere in it. */
const mayHideText = (unit: Unit): boolean =>
  !unit.query &&
  unit.tokens.some(
    ({ type, source }) => type === 'other' && /\btext\b|\[name=|label=|normalize-space|\(\s*\.\s*,/.test(source),
  );
