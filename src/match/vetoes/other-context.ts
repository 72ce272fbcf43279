import type { Reason } from '../../reasons/reason.js';
import { questionAround } from '../element-record.js';
import { hasSameId, isMisread, type Pairing } from '../evidence/pairing.js';
import { changesNumber, changesProperName, conflictBetween, namesSameAction } from '../text/meaning.js';
import { sameText, sharesWord, wordsOf } from '../text/words.js';
import { AGREEMENT } from '../thresholds.js';

const EDGES = ['header', 'footer'];

/** Rules "known rival" and "meaning": the same words in another dialog or part of the page are about something else. */
export function otherContext(pairing: Pairing): Reason | undefined {
  const { target, candidate, anchors, hadTwins, record, question, likeness } = pairing;
  const [was, is] = [target.context, candidate.context];
  const isNamed = hasSameId(pairing);
  if (was.dialog && !is.dialog && !isNamed && (likeness.traits.ancestors ?? 0) < AGREEMENT.half)
    return { key: 'left-dialog' };
  const bothTitled = was.dialog && is.dialog && was.dialog !== 'dialog' && is.dialog !== 'dialog';
  // A title that was only a verb has nothing else that could have changed.
  const isSameVerb = wordsOf(was.dialog).length === 1 && namesSameAction(was.dialog, is.dialog);
  if (bothTitled && !isSameVerb && (isNamed ? contradicts : isAnother)(was.dialog, is.dialog))
    return { key: 'other-dialog', before: was.dialog, now: is.dialog };
  if (isNamed) return undefined;
  const asked = !was.dialog && is.dialog ? questionAround(candidate) : undefined;
  if (asked && !questionAround(target)) return { key: 'new-question', text: asked };
  if (was.landmark && is.landmark && was.landmark !== is.landmark) {
    const crossed = [was.landmark, is.landmark].filter((landmark) => EDGES.includes(landmark));
    const isNavigation = was.landmark === 'nav' || is.landmark === 'nav';
    if (crossed.length === 2 || (crossed.length === 1 && !isNavigation && !anchors.includes('address')))
      return { key: 'other-landmark', before: was.landmark, now: is.landmark };
  }
  if (!was.heading || !is.heading || sameText(was.heading, is.heading) || anchors.length > 0) return undefined;
  if (was.item?.keys.includes(is.heading) || isMisread(pairing, was.heading, is.heading)) return undefined;
  const under: Reason = { key: 'other-heading', before: was.heading, now: is.heading };
  const isStillThere = question.page.headings.some((heading) => sameText(heading, was.heading));
  const wasElsewhere = record.page.headings.some((heading) => sameText(heading, is.heading));
  const isInOwnCard = is.item?.row === true && is.item.texts.includes(is.heading);
  const hasMoved = wasElsewhere || isInOwnCard || (likeness.traits.neighbours ?? 0) < AGREEMENT.little;
  return hadTwins || (isStillThere ? hasMoved : isAnother(was.heading, is.heading)) ? under : undefined;
}

const contradicts = (before: string, now: string): boolean =>
  changesNumber(before, now) || changesProperName(before, now) || conflictBetween(before, now) !== undefined;

const isAnother = (before: string, now: string): boolean => !sharesWord(before, now) || contradicts(before, now);
