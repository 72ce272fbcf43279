import { perObject } from '../../portable/memo.js';
import { areNested, hasSameName, isSeen, type SeenElement, titleOf } from '../element-record.js';
import { nameElement } from '../name-element.js';
import { isAligned, isPickedByPosition, isUnmoved, pairOf, type Rule } from '../pair.js';
import { type Ranked, scored } from '../rank/rank.js';
import { hasWords, sameText } from '../text/words.js';

/** Log-odds. A candidate must be this much more like the recorded element than like any of its look-alikes. */
const LEAD = 0.1;
const CLEAR_LEAD = 1;

/** Rule "known rival": a candidate that existed on the green run as another element is accounted for. */
export const knownRival: Rule<Ranked> = (ranked) => {
  const { target, candidate, record, anchors, standing, question } = ranked;
  // A value under its own label may be anything, also what another one was.
  const isValue = target.kind === 'content' && question.purpose.readsText && sameText(target.label, candidate.label);
  if (isValue && !record.rivals.some(({ label }) => sameText(label, target.label))) return undefined;
  if (standing === 'another' && anchors.length === 0 && !isValue) return { key: 'known-rival' };
  const title = titleOf(candidate);
  const hasKnownName =
    record.known.some((name) => sameText(name, title)) ||
    record.rivals.some((rival) => rival.kind === candidate.kind && hasSameName(rival, candidate));
  if (hasWords(title) && hasKnownName && !hasSameName(target, candidate) && !isValue) return { key: 'known-rival' };
  const isDrawnAs = ({ drawing }: SeenElement): boolean => drawing !== undefined && drawing === candidate.drawing;
  if (!hasWords(title) && !isDrawnAs(target) && record.rivals.some(isDrawnAs)) return { key: 'known-rival' };

  const claim = record.rivals
    .map((rival) => scored(pairOf(record, question, rival, candidate, true)))
    .find((other) => hasClaim(other, ranked));
  if (!claim) return undefined;
  const isDraw = Math.abs(claim.identity - ranked.identity) < LEAD && hasSameName(claim.target, target);
  return isDraw ? { key: 'like-a-rival', other: nameElement(claim.target) } : { key: 'known-rival' };
};

/** Whether a look-alike is as likely to be the candidate as the recorded element is, and has not been found elsewhere. */
function hasClaim(other: Ranked, own: Ranked): boolean {
  const { target: rival, candidate, question } = other;
  if (other.identity + LEAD <= own.identity) return false;
  // A look-alike of another row is not what stands in the recorded element's row now.
  const isInSameRow = ({ context: { item } }: SeenElement): boolean =>
    item?.row === true && sameText(item.keys[0] ?? '', candidate.context.item?.keys[0] ?? '');
  if (isInSameRow(own.target) && rival.context.item?.row && !isInSameRow(rival)) return false;
  // A candidate that is little like either may be neither.
  if (other.score < 0 && other.identity < own.identity + CLEAR_LEAD) return false;
  if (isPickedByPosition(own) && !isPickedByPosition(other) && other.identity < own.identity + CLEAR_LEAD) return false;
  // What no user could see then is not what stands in the element's place now.
  if (isSeen(own.target) && !isSeen(rival) && (isAligned(own) || isUnmoved(own)) && !other.anchors.length) return false;
  if (question.alignment?.isElsewhere(rival, candidate)) return false;
  return !namesakesOf(other).some(
    (next) =>
      !areNested(next, candidate) &&
      scored(pairOf(other.record, question, rival, next, true)).identity > other.identity + LEAD,
  );
}

const MOST_NAMESAKES = 60; // A long table has hundreds, and the alignment tells those apart.

const byTitle = perObject((candidates: SeenElement[]) => {
  const groups = new Map<string, SeenElement[]>();
  for (const element of candidates) {
    const group = groups.get(element.tag + titleOf(element)) ?? [];
    if (group.length < MOST_NAMESAKES) groups.set(element.tag + titleOf(element), [...group, element]);
  }
  return groups;
});

const namesakesOf = ({ target, question }: Ranked): SeenElement[] =>
  byTitle(question.candidates).get(target.tag + titleOf(target)) ?? [];
