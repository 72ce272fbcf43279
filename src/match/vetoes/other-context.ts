import { quoted } from '../describe-element.js';
import { questionAround } from '../element-record.js';
import { changesNumber, changesProperName, conflictBetween } from '../meaning.js';
import type { Pairing } from '../pairing.js';
import { sameText, sharesWord } from '../words.js';

const EDGES = ['header', 'footer'];

/** Rules 2 and 3: the same words in another dialog, section or part of the page are about something else. */
export function otherContext({
  target,
  candidate,
  anchors,
  hadTwins,
  record,
  question,
  likeness,
}: Pairing): string | undefined {
  const [was, is] = [target.context, candidate.context];
  const isNamed = anchors.some((anchor) => anchor === 'id' || anchor === 'test id');
  if (was.dialog && !is.dialog && !isNamed && (likeness.traits.ancestors ?? 0) < 0.5) {
    return 'the recorded element was in a dialog, and it is not';
  }
  const bothTitled = was.dialog && is.dialog && was.dialog !== 'dialog' && is.dialog !== 'dialog';
  if (bothTitled && (isNamed ? contradicts : isAnother)(was.dialog, is.dialog))
    return `it is in the dialog ${quoted(is.dialog)}, not ${quoted(was.dialog)}`;
  if (isNamed) return undefined;
  const asked = !was.dialog && is.dialog ? questionAround(candidate) : undefined;
  if (asked && !questionAround(target)) return `it answers a dialog that asks ${quoted(asked)}`;
  if (was.landmark && is.landmark && was.landmark !== is.landmark) {
    const crossed = [was.landmark, is.landmark].filter((landmark) => EDGES.includes(landmark));
    const isNavigation = was.landmark === 'nav' || is.landmark === 'nav';
    if (crossed.length === 2 || (crossed.length === 1 && !isNavigation && !anchors.includes('address'))) {
      return `it is in the page's ${is.landmark}, not its ${was.landmark}`;
    }
  }
  if (!was.heading || !is.heading || sameText(was.heading, is.heading) || anchors.includes('address')) return undefined;
  if (was.item?.keys.includes(is.heading)) return undefined;
  const under = `it is under ${quoted(is.heading)}, not ${quoted(was.heading)}`;
  const isStillThere = question.page.headings.some((heading) => sameText(heading, was.heading));
  const wasElsewhere = record.page.headings.some((heading) => sameText(heading, is.heading));
  const isInOwnCard = is.item?.row === true && is.item.texts.includes(is.heading);
  if (
    isStillThere &&
    (wasElsewhere || isInOwnCard || hadTwins || (likeness.traits.neighbours ?? 0) < 0.4) &&
    anchors.length === 0
  )
    return under;
  if (isStillThere || anchors.length > 0) return undefined;
  return hadTwins || isAnother(was.heading, is.heading) ? under : undefined;
}

const contradicts = (before: string, now: string): boolean =>
  changesNumber(before, now) || changesProperName(before, now) || conflictBetween(before, now) !== undefined;

const isAnother = (before: string, now: string): boolean => !sharesWord(before, now) || contradicts(before, now);
