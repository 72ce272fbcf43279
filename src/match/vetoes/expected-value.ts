import type { Reason } from '../../reasons/reason.js';
import { subjectOf, textSatisfies, textsOf, type Unit } from '../../selector/locator.js';
import type { SeenElement } from '../element-record.js';
import { hasWords, type Pairing } from '../evidence/pairing.js';
import { overlap, wordsOf } from '../text/words.js';
import { SAME_MESSAGE } from '../thresholds.js';

/** Rule "identity": in an assertion, the text that a locator looks for is an expected value. */
export function expectedValue({ target, candidate, question, sameName }: Pairing): Reason | undefined {
  const { units, purpose } = question;
  if (!purpose.asserts) return undefined;
  const own = units.slice(subjectOf(units));
  const unmet = unmetText(own, candidate);
  if (unmet) return { key: 'expected-text', asked: unmet };
  if (sameName) return undefined;
  if (own.some(({ query }) => query?.by === 'role' && query.role === 'alert') && candidate.role !== 'alert')
    return { key: 'not-an-alert' };
  if (units.some(({ unread }) => unread?.hasText)) return { key: 'may-expect-text' };
  // That a message is shown means that message, whatever holds it.
  const isMessage = target.kind === 'content' && !purpose.readsText && hasWords(target.text) && target.label === '';
  const lettersOf = ({ text }: SeenElement): string[] => wordsOf(text.replace(/\d+/g, ''));
  return isMessage && lettersOf(target).length > 0 && overlap(lettersOf(target), lettersOf(candidate)) < SAME_MESSAGE
    ? { key: 'other-message', before: target.text, now: candidate.text }
    : undefined;
}

export function unmetText(units: Unit[], { name, text, label, attrs }: SeenElement): string | undefined {
  const own = [name, text, label, attrs.placeholder ?? '', attrs.title ?? '', attrs.alt ?? ''];
  return units.flatMap(textsOf).find((asked) => !own.some((have) => textSatisfies(have, asked)))?.value;
}
