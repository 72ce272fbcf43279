import { isPositional } from '../../selector/locator.js';
import { canTake } from '../cannot-act.js';
import { areNested, hasSameName, isInside, isSeen, type SeenElement, titleOf } from '../element-record.js';
import { nameElement } from '../name-element.js';
import type { Pair, Rule } from '../pair.js';
import { sameText, squash } from '../text/words.js';

/** For a locator that has come to find several: users must be able to tell which of them the candidate is. */
export const newTwin: Rule = ({ candidate, question: { found, candidates, purpose } }) => {
  if (!found?.isAmbiguous) return undefined;
  const judges = purpose.asserts || purpose.readsText;
  const twin = candidates.find(
    (other) =>
      found.refs.includes(other.ref) &&
      other !== candidate &&
      isSeen(other) &&
      !areNested(other, candidate) &&
      (titleOf(other) !== '' || titleOf(candidate) === '') &&
      isInSameSection(other, candidate) &&
      // In an assertion, a second match in the same place is more likely an extra row or message than a look-alike.
      (isCopy(other, candidate) || (judges && isBeside(other, candidate))),
  );
  if (!twin) return undefined;
  const other = nameElement(twin);
  return isCopy(twin, candidate) ? { key: 'tie', other } : { key: 'new-twin', other };
};

const isInSameSection = (a: SeenElement, b: SeenElement): boolean =>
  (['heading', 'dialog', 'landmark'] as const).every((part) => a.context[part] === b.context[part]);

/** Users cannot tell the two apart, as when a form has been mounted twice. */
const isCopy = (a: SeenElement, b: SeenElement): boolean =>
  a.tag === b.tag && hasSameName(a, b) && (a.context.item?.texts ?? []).join() === (b.context.item?.texts ?? []).join();

/** Two values under labels of their own are two things. The text before an item of a list is no such label. */
const isBeside = (a: SeenElement, b: SeenElement): boolean =>
  a.kind === b.kind &&
  (a.label === b.label ||
    (a.tag === b.tag &&
      a.lineage[0] === b.lineage[0] &&
      !/[:：]$/.test(b.label) &&
      !/^(definition|cell)$/.test(b.role)));

/**
 * For a locator that finds one element, whose step fails on it. That is mostly a real failure, and another element
 * merely shows what the test expects. It is drift only on evidence other than the expected value.
 */
export const stillFound: Rule = (pair) => {
  const { found, candidates, purpose } = pair.question;
  if (!found || found.isAmbiguous || found.refs[0] === pair.candidate.ref) return undefined;
  const current = candidates.find(({ ref }) => ref === found.refs[0]);
  return current && ((purpose.visible && !current.visible) || isDisplacedBy(current, pair))
    ? undefined
    : { key: 'still-found' };
};

function isDisplacedBy(current: SeenElement, { target, candidate, question }: Pair): boolean {
  const isUnfit = !canTake(current, question.purpose.need);
  if (isInside(candidate, current.ref)) {
    // The wrapper has only taken in what stood beside the element before, such as its heading.
    const extra = squash(current.text).replace(squash(candidate.text), '');
    const beside = [target.before, target.label, target.context.heading, target.after].filter(Boolean).map(squash);
    return isUnfit || (extra === '' ? target.kind !== 'content' && current.kind === 'content' : beside.includes(extra));
  }
  // A position among rows is what the test checks. One among the cells of a row only leads to a column.
  const isInOtherRow = current.context.rank.join() !== candidate.context.rank.join();
  if (question.units.some(isPositional) && isInOtherRow && (target.kind === 'content' || target.kind === current.kind))
    return false;
  return (
    isUnfit ||
    (current.label !== '' && !sameText(current.label, target.label) && sameText(candidate.label, target.label))
  );
}
