import { sourceOf, subjectOf, textsOf, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { isInside, type SeenElement, testIdOf } from '../element-record.js';
import { unitHolds } from '../holds.js';
import { BOX_WORDS, isStable, lastingWords, squash, without } from '../text/words.js';
import { LONGEST_PREFIX } from '../thresholds.js';
import { hasSameId, type Pairing } from './pairing.js';
import { isRebuilt } from './rebuilt-container.js';
import { markupWords } from './traits.js';

/** A container that the locator names, and that the candidate cannot be shown to be in. */
export interface ContainerChange {
  /** The piece of the locator that names it. */
  asked: string;
  /** What holds the candidate in its place. */
  heir: Markup | undefined;
  /** There is evidence that it is another container, rather than none that it is the same. */
  isAnother: boolean;
}

/**
 * A stale scope heals only to the container that it was. That is one with the same name, respelt at most, or one
 * that users know by the same caption. The element of a step counts as a container too, if it holds a list.
 */
export function containerChange(pairing: Pairing): ContainerChange | undefined {
  const { target, candidate, question } = pairing;
  const { units, scope, purpose } = question;
  const isOneOfAKind = target.kind !== 'content' && hasSameId(pairing);
  if (isOneOfAKind && !purpose.asserts) return undefined;
  const subject = subjectOf(units);
  for (let index = scope?.units ?? 0; index <= subject; index++) {
    const unit = units[index] as Unit;
    const isOwn = index === subject;
    // A container that is picked by its text is judged by that text.
    const hasText = [unit, ...units.slice(index + 1, index + 2).filter(({ syntax }) => syntax === 'filter')].some(
      (next) => textsOf(next).length > 0,
    );
    if (hasText || wordsAsked(unit).length === 0 || (isOwn && !holdsList(pairing))) continue;
    const [was, is] = isOwn ? [[target, ...target.lineage], [candidate]] : [target.lineage, candidate.lineage];
    const change = changeOf(unit, was, is, pairing);
    if (change) return change;
  }
  return undefined;
}

function changeOf(unit: Unit, was: Markup[], is: Markup[], pairing: Pairing): ContainerChange | undefined {
  const depth = was.findIndex((step) => unitHolds(unit, step));
  const old = was[depth];
  if (!old || is.some((step) => unitHolds(unit, step))) return undefined;
  if (isRebuilt(unit, old, pairing)) return undefined;
  const { target, candidate, question } = pairing;
  const holdsItems = old === target || was.slice(0, depth).some(isRow) || isRow(target);
  // Which row an element is in is told by the row's own words.
  if (!holdsItems && was.slice(depth).some(isRow)) return undefined;
  const isAboutContent = holdsItems || (question.purpose.asserts && target.kind === 'content');
  const heirs = is
    .map((step, at) => ({ step, distance: Math.abs(at - depth) + (step.tag === old.tag ? 0 : is.length) }))
    .filter(({ step }) => !was.slice(depth + 1).some((outer) => lookOf(outer) === lookOf(step)))
    .sort((a, b) => a.distance - b.distance)
    .map(({ step }) => step);
  if (is.some((step) => hasSameName(old, step))) return undefined;
  const [heir] = heirs;
  const asked = sourceOf(unit);
  const known = is.find((step) => question.alignment?.isAnotherContainer(old, step));
  if (known && holdsItems) return { asked, heir: known, isAnother: true };
  const isStillThere = question.candidates.some((other) => other.tag === old.tag && unitHolds(unit, other));
  if (isStillThere && holdsItems) return { asked, heir, isAnother: true };
  const telling = (words: string[]): string[] => words.filter((word) => isTelling(word, old, pairing));
  const words = telling(wordsAsked(unit));
  if (words.length === 0 || heirs.some((step) => isRespelt(words, step))) return undefined;
  const isInSameDialog = target.context.dialog !== '' && target.context.dialog === candidate.context.dialog;
  if (isInSameDialog && !holdsItems) return undefined;
  if (old.caption === undefined || heir?.tag !== old.tag) {
    const isInPlace = target.before === candidate.before && target.context.heading === candidate.context.heading;
    if (isInPlace || !isAboutContent) return undefined;
  }
  if (heir && old.caption !== undefined && captionOf(old) === captionOf(heir)) return undefined;
  return { asked, heir, isAnother: holdsItems && old.caption !== undefined && heir?.tag === old.tag };
}

function wordsAsked({ query, tokens }: Unit): string[] {
  if (query) return query.by === 'testid' ? lastingWords(query.text.value) : [];
  return tokens.flatMap((token) => {
    const isName =
      token.type === 'id' || token.type === 'class' || (token.type === 'attribute' && token.name !== 'role');
    return isName ? lastingWords(token.value) : [];
  });
}

/** A word says which container it is, unless it only says what sort, or is a prefix that the whole page has lost. */
function isTelling(word: string, old: Markup, { record, question }: Pairing): boolean {
  if (isPartWord(word)) return false;
  const [target] = record.targets;
  const outside = [
    ...target.lineage.slice(target.lineage.indexOf(old) + 1),
    ...record.rivals.filter(({ lineage }) => !lineage.includes(old)),
  ];
  const hasIt = (markup: Markup): boolean => markupWords(markup).includes(word);
  return !outside.some(hasIt) || question.candidates.some(hasIt);
}

const isPartWord = (word: string): boolean => BOX_WORDS.has(word) || BOX_WORDS.has(word.replace(/e?s$/, ''));

/** `cart-items` and `cart-list`; or `dt-cart`, where the first word is a prefix. */
const isRespelt = (words: string[], step: Markup): boolean =>
  [step.attrs.id ?? '', testIdOf(step), ...step.classes].some((name) => {
    const own = lastingWords(name).filter(
      (word, at) => !isPartWord(word) && !(at === 0 && word.length <= LONGEST_PREFIX && !words.includes(word)),
    );
    return without(words, own).length === 0 && without(own, words).length === 0;
  });

const hasSameName = (a: Markup, b: Markup): boolean =>
  [(markup: Markup): string => markup.attrs.id ?? '', testIdOf].some(
    (nameOf) => nameOf(a) !== '' && nameOf(a) === nameOf(b) && isStable(nameOf(a)),
  );

const lookOf = (markup: Markup): string => [markup.tag, markup.attrs.id, testIdOf(markup), ...markup.classes].join();

/** A count in a caption changes with the data. */
const captionOf = ({ caption = '' }: Markup): string => squash(caption.replace(/\d+/g, ''));

const isRow = ({ tag, role }: Markup): boolean => /^(li|tr|article)$/.test(tag) || /^(listitem|row)$/.test(role);

function holdsList({ target, candidate, question }: Pairing): boolean {
  const isItem = (other: SeenElement): boolean => isRow(other) && isInside(other, candidate.ref);
  return target.kind === 'content' && question.purpose.asserts && question.candidates.some(isItem);
}
