import type { Reason } from '../../reasons/reason.js';
import { textSatisfies } from '../../selector/locator.js';
import { isField, questionAround, type SeenElement } from '../element-record.js';
import type { Worded } from '../evidence.js';
import type { Rule } from '../pair.js';
import { ignoresText, textsAsked } from '../question.js';
import { isTitle } from '../rule-out/other-place.js';
import { brokenText } from '../text/broken-text.js';
import { compareTexts } from '../text/compare-texts.js';
import { sameText, swapsWord, without, wordsOf } from '../text/words.js';

/** Rule "meaning": its words, numbers and signs must hold. An id shows which element it is, and not what it says. */
export const otherWords: Rule<Worded> = ({ target, candidate, wording }) => {
  const { before, now } = wording;
  if (wording.answer === 'conflict') return { key: wording.key, before, now } as Reason;
  if (wording.answer !== 'unknown') return undefined;
  const showsNothing = ({ name, text, icon, drawing }: SeenElement): boolean => !name && !text && !icon && !drawing;
  if (showsNothing(target) && showsNothing(candidate)) return { key: 'may-be-chance', doubt: 'evidence' };
  const key = isField(target) ? 'reworded-field' : target.kind === 'control' ? 'reworded-control' : 'reworded-text';
  return { key, doubt: 'wording', before, now };
};

/** A translation key, `undefined` or garbled letters are a bug, in whichever of its texts an element shows them. */
export const showsBrokenText: Rule = ({ target, candidate, question }) => {
  const known = [...textsOn(target), ''].slice(0, Math.max(1, textsOn(target).length));
  const isData = target.kind === 'content' && question.purpose.readsText;
  for (const now of textsOn(candidate)) {
    const faults = known.map((before) => brokenText(before, now, isData));
    if (faults[0] && faults.every(Boolean)) return { key: faults[0], now } as Reason;
  }
  return undefined;
};

/** A placeholder is left out when there is a label, since it is then an example, and may look like anything. */
const textsOn = ({ name, text, label }: SeenElement): string[] => [name, text, label].filter(Boolean);

/** Rule "identity": where an assertion only checks that a text is there, that text is an expected value. */
export const expectedText: Rule<Worded> = ({ candidate, question, wording }) => {
  if (!question.purpose.asserts || question.purpose.checks === 'state') return undefined;
  const { name, text, label, attrs, kind } = candidate;
  const shown = [name, text, label, attrs.placeholder ?? '', attrs.title ?? '', attrs.alt ?? ''];
  // The caption of a control or a field names it, in whatever case it is written.
  const unmet = textsAsked(question).find(
    (asked) => !shown.some((own) => textSatisfies(own, asked) || (kind !== 'content' && sameText(own, asked.value))),
  );
  if (unmet) return { key: 'expected-text', asked: unmet.value };
  const isReworded = wording.answer !== 'data' && !sameText(wording.before, wording.now);
  if (isReworded && question.units.some(({ unread }) => unread?.hasText)) return { key: 'may-expect-text' };
  // That a message is shown means that message, whatever holds it.
  const { before, now } = wording;
  const isAnother =
    kind === 'content' &&
    ignoresText(question.purpose) &&
    wording.answer === 'unknown' &&
    2 * without(wordsOf(before), wordsOf(now)).length > wordsOf(before).length;
  return isAnother ? { key: 'other-message', before, now } : undefined;
};

/** "Yes" or "OK" in a dialog means what the dialog says, so a dialog with other words rewords its buttons. */
export const otherQuestion: Rule = ({ target, candidate }) => {
  if (target.kind !== 'control' || !target.context.dialog || !candidate.context.dialog) return undefined;
  const asked = questionAround(target);
  const asks = questionAround(candidate);
  const before = asked && asks ? asked : target.context.dialog;
  const now = asked && asks ? asks : candidate.context.dialog;
  if (!isTitle(before) || !isTitle(now) || compareTexts(before, now, { isData: true }).answer === 'same')
    return undefined;
  return (asked && asks) || swapsWord(before, now)
    ? { doubt: 'wording', key: 'other-question', before, now }
    : undefined;
};
