import { isPositional } from '../../selector/units.js';
import { describeElement } from '../describe-element.js';
import { type Sighting, titleOf } from '../element-record.js';
import { anchorsOf, hasSameName, hasWords, type Pairing } from '../pairing.js';
import { traitsOf } from '../traits.js';
import { THRESHOLDS } from '../weights.js';
import { sameText, without } from '../words.js';

/** Rule 2: a candidate that existed on the green run as another element is accounted for. */
export function knownRival(pairing: Pairing): string | undefined {
  const { target, candidate, record, scorer, likeness, sameName, anchors, question } = pairing;
  const title = titleOf(candidate);
  // A value under its own label may be anything, also what another one was.
  const isValue = target.kind === 'content' && question.purpose.readsText && sameText(target.label, candidate.label);
  const isNamedOtherwise = hasWords(title) && !sameName && !isValue;
  // A locator that picks by position among equals has said which of them it means.
  const samePlace = (a: Sighting): boolean => a.context.rank.join() === candidate.context.rank.join();
  const isPicked = question.units.some(isPositional) && samePlace(target);
  const claims = record.rivals.map((rival) => ({ rival, identity: scorer.compare(rival, candidate).identity }));
  const claim = claims
    .sort((a, b) => b.identity - a.identity)
    .find(({ rival, identity }) => {
      if (isNamedOtherwise && rival.kind === candidate.kind && hasSameName(rival, candidate)) return true;
      if (anchors.length === 0 && !sameName && anchorsOf(rival, candidate, [target]).length > 0) return true;
      if (anchors.length === 0 && hasItsWord(candidate, rival, target)) return true;
      const margin = isPicked && !samePlace(rival) ? -THRESHOLDS.margin : THRESHOLDS.rivalMargin;
      return identity + margin > likeness.identity;
    });
  if (claim) {
    return claim.identity > likeness.identity + THRESHOLDS.rivalMargin || !hasSameName(claim.rival, target)
      ? 'it was there on the green run, as another element'
      : `it cannot be told from ${describeElement(claim.rival)}, another element of the green run`;
  }
  return isNamedOtherwise && record.known.some((name) => sameText(name, title))
    ? 'it was there on the green run, as another element'
    : undefined;
}

/** `stat-open` and `stat-closed` became `kpi-open` and `kpi-closed`: the word that told them apart still does. */
const hasItsWord = (candidate: Sighting, rival: Sighting, target: Sighting): boolean =>
  (['id', 'testId'] as const).some((trait) => {
    const [is = [], other = [], was = []] = [candidate, rival, target].map((element) =>
      traitsOf(element)[trait].words.filter((word) => !/\d/.test(word)),
    );
    const [theirs, ours] = [without(other, was), without(was, other)];
    const isFamily = theirs.length > 0 && ours.length > 0 && theirs.length < other.length;
    return isFamily && without(theirs, is).length === 0 && without(ours, is).length === ours.length;
  });
