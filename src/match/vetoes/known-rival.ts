import type { Reason } from '../../reasons/reason.js';
import { isPositional, subjectOf } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { areNested, describeElement, isSeen, type SeenElement, titleOf } from '../element-record.js';
import { anchorsOf, hasSameName, hasWords, isHeir, type Pairing } from '../evidence/pairing.js';
import { traitsOf } from '../evidence/traits.js';
import { unitHolds } from '../holds.js';
import { sameText, without } from '../text/words.js';
import { THRESHOLDS, UNMOVED } from '../thresholds.js';

const ACCOUNTED_FOR: Reason = { key: 'known-rival' };

/** Rule "known rival": a candidate that existed on the green run as another element is accounted for. */
export function knownRival(pairing: Pairing): Reason | undefined {
  const { target, candidate, record, likeness, sameName, anchors, question } = pairing;
  const title = titleOf(candidate);
  // A value under its own label may be anything, also what another one was.
  const isValue = target.kind === 'content' && question.purpose.readsText && sameText(target.label, candidate.label);
  const isNamedOtherwise = hasWords(title) && !sameName && !isValue;
  const isOwner = (rival: SeenElement): boolean =>
    (isNamedOtherwise && rival.kind === candidate.kind && hasSameName(rival, candidate)) ||
    (anchors.length === 0 &&
      ((!sameName &&
        anchorsOf(rival, candidate, [target, ...record.rivals.filter((other) => other !== rival)]).length > 0) ||
        hasItsWord(candidate, rival, target)));
  if ((pairing.standing === 'another' && anchors.length === 0 && !isValue) || record.rivals.some(isOwner))
    return ACCOUNTED_FOR;
  if (isNamedOtherwise && record.known.some((name) => sameText(name, title))) return ACCOUNTED_FOR;

  const [claim] = claimsOn(pairing);
  if (!claim) return undefined;
  // A candidate that is little like either may be neither.
  if (claim.identity < THRESHOLDS.claim && !hasSameName(claim.rival, candidate)) return undefined;
  if (claim.identity > likeness.identity + THRESHOLDS.margin) return ACCOUNTED_FOR;
  if (hasSameName(claim.rival, target)) return { key: 'like-a-rival', other: describeElement(claim.rival) };
  // With new words it may be either of the two, which is a lack of evidence: see `isContested`.
  return isNamedOtherwise ? undefined : ACCOUNTED_FOR;
}

/** Whether the candidate is as much like a look-alike of the green run as it is like the recorded element. */
export const isContested = (pairing: Pairing): boolean => claimsOn(pairing).length > 0;

/** The look-alikes that the candidate may be, likeliest first. One that has been found elsewhere is used up. */
function claimsOn(pairing: Pairing): { rival: SeenElement; identity: number }[] {
  const { target, candidate, record, scorer, likeness, question } = pairing;
  // A locator that picks by position among equals has said which of them it means.
  const samePlace = (other: SeenElement): boolean => other.context.rank.join() === candidate.context.rank.join();
  const isPicked = question.units.some(isPositional) && samePlace(target);
  const isUsedUp = (rival: SeenElement): boolean =>
    question.alignment?.isElsewhere(rival, candidate) ||
    isOutOfSight(rival) ||
    keepsItsName(rival) ||
    keepsItsMarkup(rival) ||
    isInAnotherScope(rival, pairing);
  // What no user could see then is not what now has the element's name, or stands between its neighbours.
  const isInPlace = isHeir(pairing) || (pairing.neighbours ?? 0) >= UNMOVED;
  const isOutOfSight = (rival: SeenElement): boolean =>
    target.visible &&
    !isSeen(rival) &&
    ((pairing.sameName && !hasSameName(rival, candidate)) ||
      (isInPlace && (!areAlike(rival, candidate) || isStillHidden(rival))));
  const isStillHidden = (rival: SeenElement): boolean =>
    question.candidates.some(
      (other) => !other.visible && areAlike(rival, other) && other.classes.join() === rival.classes.join(),
    );
  const keepsItsName = (rival: SeenElement): boolean =>
    hasWords(titleOf(rival)) &&
    !hasSameName(rival, candidate) &&
    !hasSameName(rival, target) &&
    question.candidates.some(
      (other) => other.kind === rival.kind && titleOf(other) === titleOf(rival) && !areNested(other, candidate),
    );
  // A select shows the words of its chosen option, which is still in its list.
  const keepsItsMarkup = (rival: SeenElement): boolean =>
    isInPlace &&
    rival.classes.length > 0 &&
    !rival.classes.some((name) => target.classes.includes(name) || candidate.classes.includes(name)) &&
    question.candidates.some(
      (other) => areAlike(rival, other) && titleOf(other) === titleOf(rival) && !areNested(other, candidate),
    );
  return record.rivals
    .map((rival) => ({ rival, identity: scorer.compare(rival, candidate).identity }))
    .filter(({ rival, identity }) => {
      const margin = isPicked && !samePlace(rival) ? -THRESHOLDS.margin : THRESHOLDS.rivalMargin;
      return identity + margin > likeness.identity && !isUsedUp(rival);
    })
    .sort((a, b) => b.identity - a.identity);
}

/** The same element of another row or column, where the locator's scope still finds the one that it named. */
function isInAnotherScope(rival: SeenElement, { target, question: { units, scope } }: Pairing): boolean {
  const start = units.slice(0, scope?.units ?? 0);
  const last = start[subjectOf(start)];
  const holder = last && target.lineage.find((step) => unitHolds(last, step));
  if (!holder || scope?.refs.size !== 1 || start.some(isPositional) || rival.lineage.includes(holder)) return false;
  return (
    rival.tag === target.tag &&
    rival.classes.join() === target.classes.join() &&
    rival.lineage.some((step) => areAlike(step, holder))
  );
}

/** `stat-open` and `stat-closed` became `kpi-open` and `kpi-closed`: the word that told them apart still does. */
const hasItsWord = (candidate: SeenElement, rival: SeenElement, target: SeenElement): boolean =>
  (['id', 'testId'] as const).some((trait) => {
    const [is = [], other = [], was = []] = [candidate, rival, target].map((element) =>
      traitsOf(element)[trait].words.filter((word) => !/\d/.test(word)),
    );
    const [theirs, ours] = [without(other, was), without(was, other)];
    const isFamily = theirs.length > 0 && ours.length > 0 && theirs.length < other.length;
    return isFamily && without(theirs, is).length === 0 && without(ours, is).length === ours.length;
  });

const areAlike = (a: Markup, b: Markup): boolean =>
  a.tag === b.tag && a.attrs.id === b.attrs.id && a.classes[0] === b.classes[0];
