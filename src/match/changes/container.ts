import { textsOf, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { isInside, isRow, lineOf, testIdOf } from '../element-record.js';
import { unitHolds } from '../holds.js';
import { namesOf } from '../hooks.js';
import { hasSameId, isUnmoved, type Objection, type Pair, type Rule } from '../pair.js';
import { ownUnits, staleScopes } from '../question.js';
import { subjectOf } from '../subject.js';
import { compareTexts } from '../text/compare-texts.js';
import { BOX_WORDS, isStable, lastingWords, overlap, without, wordsOf } from '../text/words.js';

/**
 * Rule "stale part": if a locator's container is gone, the step heals only when the same container is found under a new
 * name. That its content is found again does not show it, since the content may have gone to another.
 */
export const otherContainer: Rule = (pair) => {
  const { target, candidate, question } = pair;
  if (target.kind !== 'content' && hasSameId(pair) && !question.purpose.asserts) return undefined;
  const scopes = staleScopes(question);
  const [own] = ownUnits(question);
  const holdsList =
    target.kind === 'content' &&
    question.purpose.asserts &&
    question.candidates.some((other) => isRow(other) && isInside(other, candidate.ref));
  for (const unit of holdsList && own ? [...scopes, own] : scopes) {
    const next = question.units[question.units.indexOf(unit) + 1];
    // A container that is picked by its text is judged by that text.
    if (textsOf(unit).length > 0 || (next?.syntax === 'filter' && textsOf(next).length > 0)) continue;
    const change =
      unit === own
        ? changeOf(unit, lineOf(target), [candidate], pair)
        : changeOf(unit, target.lineage, candidate.lineage, pair);
    if (change) return change;
  }
  return undefined;
};

function changeOf(unit: Unit, was: Markup[], is: Markup[], pair: Pair): Objection | undefined {
  const { target, candidate, question, record } = pair;
  const { alignment, candidates, purpose } = question;
  const names = namesAsked(unit);
  const depth = was.findIndex((step) => unitHolds(unit, step));
  const old = was[depth];
  if (!old || names.length === 0 || is.some((step) => unitHolds(unit, step) || hasSameName(old, step)))
    return undefined;
  const words = tellingWords(names);
  if (is.some((step) => namesOf(step).some((name) => isRespelt(words, name)))) return undefined;
  if (record.isPartial) return { doubt: 'scope', key: 'unproven-container' };

  const holdsItems = old === target || lineOf(target).slice(0, lineOf(target).indexOf(old)).some(isRow);
  // Which row an element is in is told by the row's own words.
  if (!holdsItems && was.slice(depth).some(isRow)) return undefined;
  const successor =
    is.find((step) => alignment?.standingOf(old, step) === 'same-content' && step.tag === old.tag) ??
    is.slice(Math.max(0, depth - 1)).find(({ tag }) => tag === old.tag);
  const wasAnother = is.some((step) => alignment?.isAnotherContainer(old, step));
  const isStillThere = candidates.some((other) => other.tag === old.tag && unitHolds(unit, other));
  if (holdsItems && (wasAnother || isStillThere)) return { key: 'other-container' };
  // A control that is in no list is known by its own words, its heading and its dialog.
  if (!holdsItems && !(purpose.asserts && target.kind === 'content')) return undefined;
  if (words.length === 0 || (!holdsItems && target.context.dialog !== '' && candidate.context.dialog !== ''))
    return undefined;

  const { caption = '' } = old;
  const hasCaption = (step: Markup): boolean =>
    compareTexts(caption, step.caption ?? '', { isData: true }).answer === 'same';
  if (!wasAnother && alignment?.isNewRelease(old) && (is.some(hasCaption) || isUnmovedWithoutCaption(pair)))
    return undefined;
  if (old.caption !== undefined && successor && !hasCaption(successor))
    return holdsItems ? { key: 'other-container' } : { doubt: 'scope', key: 'unproven-container' };
  // A container is named by a heading or a label. The page's own heading is above them all, so the new name must say it.
  const [main, ...headings] = record.page.headings;
  const isHeading =
    caption !== main &&
    (headings.includes(caption) || caption === target.context.heading || caption === old.attrs['aria-label']);
  const isNamed =
    isHeading || (successor !== undefined && overlap(tellingWords(namesOf(successor)), wordsOf(caption)) > 0);
  return isNamed && is.some(hasCaption) ? undefined : { doubt: 'scope', key: 'unproven-container' };
}

/** The element has its old neighbours, and no new words have come before it. */
const isUnmovedWithoutCaption = (pair: Pair): boolean =>
  isUnmoved(pair) &&
  (pair.candidate.before === '' || pair.question.alignment?.has('old', pair.candidate.before) === true);

const namesAsked = ({ query, tokens }: Unit): string[] =>
  query?.by === 'testid'
    ? [query.text.value]
    : tokens.flatMap((token) =>
        token.type === 'id' || token.type === 'class' || (token.type === 'attribute' && token.name !== 'role')
          ? token.value
          : [],
      );

/** The words that say which container it is, and not only what sort. */
const tellingWords = (names: string[]): string[] =>
  names.flatMap((name) => {
    const words = lastingWords(name).filter((word) => !BOX_WORDS.has(word) && !BOX_WORDS.has(word.replace(/e?s$/, '')));
    return subjectOf(words.join('-')) ?? [];
  });

/** `cart-items` and `cart-list`, or `dt-cart`. */
const isRespelt = (words: string[], name: string): boolean =>
  words.length > 0 && without(words, tellingWords([name])).length === 0;

const hasSameName = (a: Markup, b: Markup): boolean =>
  [a.attrs.id, testIdOf(a)].some((name) => name && isStable(name) && (b.attrs.id === name || testIdOf(b) === name));
