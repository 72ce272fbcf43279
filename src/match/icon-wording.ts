import { isField, type SeenElement, titleOf } from './element-record.js';
import { markupWords, namesOf } from './hooks.js';
import type { Pair } from './pair.js';
import { subjectOf, subjectsOf } from './subject.js';
import { type Wording, wordingFrom } from './text/compare-texts.js';
import { areAlternatives, conflictBetween } from './text/meaning.js';
import { conceptOf, conceptsIn, hasWords, isGenerated, SIGN, without, wordsOf } from './text/words.js';

/** An element with no words says what its drawing shows, or what its markup calls it. */
export function wordingOfIcon(pair: Pair): Wording {
  const { target, candidate } = pair;
  const said = {
    before: target.icon || target.text || namesOf(target).join(' '),
    now: titleOf(candidate) || candidate.icon || namesOf(candidate).join(' '),
  };
  if (isField(target)) return { ...said, answer: 'data' };
  // What is only looked at is judged by its look, and by the sign that it shows.
  if (target.kind === 'content' && pair.question.purpose.need === 'any')
    return target.text.match(SIGN) && candidate.text.match(SIGN)
      ? wordingFrom(target.text, candidate.text)
      : { ...said, answer: 'data' };
  const was = conceptsOf(target);
  const is = conceptsOf(candidate);
  const isOpposite = (a: string, b: string): boolean =>
    areAlternatives(a, b) || conflictBetween(a, b) === 'opposite' || [a, b].sort().join() === 'next,previous';
  if (without(was, is).some((a) => without(is, was).some((b) => isOpposite(a, b))))
    return { ...said, answer: 'conflict', key: 'opposite-markup' };
  if (target.drawing !== undefined && target.drawing === candidate.drawing) return { ...said, answer: 'same' };
  // With nothing that it shows, an element is what its key says: the day of a calendar, the bar of a chart.
  const isBlank = ({ drawing, icon, text }: SeenElement): boolean => !drawing && !icon && !text;
  if (isBlank(target) && (pair.anchors.includes('data attribute') || (isBlank(candidate) && pair.anchors.length > 0)))
    return { ...said, answer: 'same' };
  const unknown = { ...said, answer: 'unknown', sharesWord: false } as const;
  // Within one set of icons, another name is another picture.
  const icons = target.icon.split(' ');
  const isSameSet = target.icon !== '' && candidate.icon.split(' ').some((name) => icons.includes(name));
  if (
    isSameSet &&
    without(
      icons.flatMap((name) => subjectOf(name) ?? []),
      is,
    ).length > 0
  )
    return unknown;
  const subjects = subjectsOf(pair);
  const shows = hasWords(candidate.text) ? wordsOf(candidate.text).map(conceptOf) : is;
  return without(subjects, shows).length < subjects.length ? { ...said, answer: 'same' } : unknown;
}

const conceptsOf = (element: SeenElement): string[] => [
  ...markupWords(element),
  ...conceptsIn(element.icon),
  ...wordsOf(titleOf(element)).map(conceptOf),
  ...(element.text && !hasWords(element.text) ? [conceptOf(element.text)] : []),
];

/** For a control that shows no text: it has the same picture, which none of its look-alikes had. */
export function hasSameIcon({ target, candidate, record }: Pair): boolean {
  const pictureOf = ({ drawing, icon, classes }: SeenElement): string =>
    drawing ?? (icon || classes.filter((name) => !isGenerated(name)).join(' '));
  const isOthers = record.rivals.some(
    (rival) => pictureOf(rival) === pictureOf(target) && titleOf(rival) !== titleOf(target),
  );
  return (
    !isField(target) &&
    !hasWords(target.text) &&
    !hasWords(candidate.text) &&
    pictureOf(target) !== '' &&
    pictureOf(target) === pictureOf(candidate) &&
    !isOthers
  );
}
