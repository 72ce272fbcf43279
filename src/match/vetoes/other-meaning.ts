import type { Reason } from '../../reasons/reason.js';
import { subjectOf, textSatisfies, textsOf } from '../../selector/locator.js';
import { titleOf, wordingsOf } from '../element-record.js';
import { hasWords, isMisread, type Pairing } from '../evidence/pairing.js';
import { traitsOf } from '../evidence/traits.js';
import {
  changesCode,
  changesNumber,
  changesProperName,
  conflictBetween,
  isProperName,
  namesAction,
} from '../text/meaning.js';
import { numbersOf, sameText, sharesWord, without } from '../text/words.js';
import { LONGEST_COMMAND } from '../thresholds.js';

/** Rule "meaning": another person, number or verb in the same place is another element. */
export function otherMeaning(pairing: Pairing): Reason | undefined {
  const { target, candidate, sameName, anchors, question } = pairing;
  const asked = question.units.slice(subjectOf(question.units)).flatMap(textsOf);
  // A locator that goes by a text which nothing else had does not care what stands before it.
  const isValue = target.kind === 'content' && !(asked.length > 0 && sameName && !pairing.hadTwins);
  if (isValue && target.label && candidate.label && !sameText(target.label, candidate.label)) {
    const isReworded = anchors.length > 0 || (sharesWord(target.label, candidate.label) && sameName);
    if (
      (!isReworded && !(sameName && isMisread(pairing, target.label, candidate.label))) ||
      conflictBetween(target.label, candidate.label)
    )
      return { key: 'other-label', before: target.label, now: candidate.label };
  }
  const [before, now] = wordingsOf(target, candidate);
  if (!hasWords(before) || !hasWords(now)) return conflictOfMarkup(pairing);
  if (sameName) return undefined;

  const unmet = asked.filter((text) => ![now, candidate.text, candidate.label].some((own) => textSatisfies(own, text)));
  // The text of content is its data. Where the step reads it, a change is for the test to judge.
  if (target.kind === 'content' && question.purpose.readsText && unmet.length === 0) return undefined;
  const asksForNumber = unmet.some((text) => numbersOf(text.value) !== '');
  // A list or a panel is still the same when one of its many entries has changed.
  const isHeld =
    anchors.length > 0 ||
    (target.kind === 'content' && target.context.rank[1] === 1 && before.split(' ').length >= LONGEST_COMMAND) ||
    (target.kind === 'content' && sameText(target.label, candidate.label));
  if (changesNumber(before, now) && (asksForNumber || !isHeld)) return { key: 'other-number', before, now };
  const arePeople = target.kind === 'content' && isProperName(before) && isProperName(now);
  if (arePeople || changesProperName(before, now)) return { key: 'other-name', before, now };
  if (changesCode(before, now)) return { key: 'other-unit', before, now };
  if (isOtherChoice(pairing)) return { key: 'other-choice', before, now };
  const isCommand = target.kind !== 'field' && target.kind !== 'select' && before.split(' ').length <= LONGEST_COMMAND;
  // Where a link leads says what it does, unless its old words named another action.
  const conflict = anchors.includes('address') && !namesAction(before) ? undefined : conflictBetween(before, now);
  return conflict && (isCommand || conflict === 'opposite') ? { key: conflict, before, now } : undefined;
}

/** The id of an option, a radio button or a link may be that of its place. What it stands for is its value or address. */
function isOtherChoice({ target, candidate, anchors, likeness }: Pairing): boolean {
  if (sharesWord(titleOf(target), titleOf(candidate)) || anchors.includes('data attribute')) return false;
  if (target.attrs.type === 'radio') return target.attrs.value !== candidate.attrs.value;
  return anchors.length > 0 && (target.role === 'option' || (likeness.traits.href ?? 1) < 1);
}

/** With no words to go by, `arrow-left` and `arrow-right` are still opposites. */
function conflictOfMarkup({ target, candidate }: Pairing): Reason | undefined {
  const [one, other] = [traitsOf(target), traitsOf(candidate)];
  const [old, current] = [
    [...one.classes, ...one.icon, ...one.id.words],
    [...other.classes, ...other.icon, ...other.id.words],
  ];
  const [lost, gained] = [without(old, current), without(current, old)];
  const turned = (a: string, b: string): boolean =>
    conflictBetween(a, b) === 'opposite' || [a, b].sort().join() === 'next,previous';
  return lost.some((a) => gained.some((b) => turned(a, b))) ? { key: 'opposite-markup' } : undefined;
}
