import type { Reason } from '../reasons/reason.js';
import { textSatisfies, textsOf } from '../selector/locator.js';
import { hasSameName, isField, lineOf, type SeenElement, titleOf } from './element-record.js';
import { unitHolds } from './holds.js';
import { hooksOf, markupWords, namesOf } from './hooks.js';
import { hasSameIcon } from './icon-wording.js';
import { isAligned, isUnmoved, type Pair } from './pair.js';
import { isNamedByLocator } from './partial-record.js';
import { ownUnits } from './question.js';
import { hasRenamedHook, tookTextBeside } from './rank/features.js';
import { subjectOf, subjectsOf, withoutPrefix } from './subject.js';
import { gistOfText, type Wording } from './text/compare-texts.js';
import { namesSameAction } from './text/meaning.js';
import {
  conceptOf,
  conceptsIn,
  distinct,
  hasWords,
  overlap,
  sameText,
  stateOf,
  without,
  wordsOf,
} from './text/words.js';

const SAME_OPTIONS = 0.7; // A select may gain or lose a few.

/** A pair, with the comparison of its words. */
export type Worded = Pair & { wording: Wording };

/** What shows a candidate to be the recorded element. A score alone does not, and neither does a place. */
export function evidenceFor(pair: Worded): Reason[] {
  if (pair.record.isPartial) return fromLocator(pair);
  const { target, candidate, anchors, wording, question } = pair;
  const isWorded = hasWords(titleOf(target));
  const sameName = isWorded && hasSameName(target, candidate);
  const isNamelessAndSame = !isWorded && wording.answer === 'same';
  const isAlike =
    wording.answer === 'same' ||
    (wording.answer === 'unknown' && overlap(gistOfText(wording.before), gistOfText(wording.now)) > 0) ||
    namesSameAction(wording.before, wording.now) ||
    tookTextBeside(target, candidate) ||
    (wording.answer === 'data' && overlap(wordsOf(target.text), wordsOf(candidate.text)) >= 0.5);
  const subjects = subjectsOf(pair);
  const keepsMarkup =
    without(subjects, wordsOn(candidate)).length < subjects.length || hasRenamedHook(target, candidate, question);
  const evidence: (Reason | false)[] = [
    sameName && { key: target.kind === 'content' ? 'same-text' : 'same-name' },
    ...anchors.map((anchor): Reason => ({ key: 'same-anchor', anchor })),
    !sameName &&
      (isField(target) || question.purpose.need === 'any') &&
      (sameText(target.label, candidate.label) || (isField(target) && isNamelessAndSame)) && { key: 'same-label' },
    !sameName && isWorded && isAlike && { key: 'like-words' },
    !sameName && (hasSameIcon(pair) || (!isField(target) && isNamelessAndSame)) && { key: 'same-icon' },
    !sameName && overlap(target.options ?? [], candidate.options ?? []) >= SAME_OPTIONS && { key: 'same-options' },
    !sameName && target.submits && candidate.submits && isAligned(pair) && { key: 'only-submit' },
    // Controls side by side share their classes, and only their words tell them apart.
    !sameName &&
      keepsMarkup &&
      (!isWorded || isAlike || target.kind !== 'control' || !hasWords(wording.now)) && { key: 'same-markup' },
  ];
  const found = evidence.filter((reason) => reason !== false);
  // Whatever has come to stand in a control's place may do something else. One with no words has little but its place.
  const isKnownByPlace = !hasWords(wording.now) || !isWorded || isField(target);
  const counts =
    found.length > 0
      ? !sameName && isAligned(pair)
      : isKnownByPlace &&
        !question.purpose.asserts &&
        target.kind === candidate.kind &&
        (isAligned(pair) || isUnmoved(pair));
  return counts ? [...found, { key: 'aligned' }] : found;
}

const wordsOn = (element: SeenElement): string[] =>
  distinct([
    markupWords(element),
    gistOfText(titleOf(element)),
    conceptsIn(element.icon),
    conceptsIn(element.attrs.name ?? ''),
    ...hooksOf(element).attributes.map(conceptsIn),
    [...wordsOf(`${element.name} ${element.kind === 'content' ? '' : element.label}`), element.text].map(conceptOf),
  ]);

const lastWordOf = (name: string): string => conceptsIn(name).at(-1) ?? '';

/** With no record, the candidate must have the telling word of each name that the locator asks for, and its text. */
function fromLocator({ target, candidate, question, wording }: Worded): Reason[] {
  if (isNamedByLocator(candidate, question)) return [{ key: 'own-words' }];
  const own = ownUnits(question);
  const texts = own.flatMap(textsOf);
  const showsText =
    texts.length > 0 &&
    texts.every((text) => [candidate.name, candidate.text].some((shown) => textSatisfies(shown, text)));
  // A frame's title is not compared as a caption, but it is all that a locator may say of it.
  const { before, now } = target.kind === 'frame' ? { before: target.name, now: titleOf(candidate) } : wording;
  const was = wordsOf(before);
  const is = wordsOf(now);
  // A word that was swapped may name the next item, as "Lille" does for "Lyon".
  const isAlike =
    wording.answer === 'same' || (is.length > 0 && (without(was, is).length === 0 || without(is, was).length === 0));
  if (was.length > 0 || texts.length > 0)
    return showsText || (was.length > 0 && isAlike) ? [{ key: 'like-own-words' }] : [];
  const names = [
    ...namesOf(target),
    ...Object.entries(target.attrs).flatMap(([name, value]) => (/^(id|type|role)$/.test(name) ? [] : value || name)),
  ];
  const near = [...wordsOn(candidate), ...lineOf(candidate).slice(1, 3).flatMap(markupWords)];
  const asked = names.flatMap((name) =>
    [subjectOf(name) ?? [], conceptsIn(name).filter((word) => /\d/.test(word))].flat(),
  );
  const isNear =
    without(asked, near).length === 0 &&
    names.length > 0 &&
    names.every((name) => overlap(withoutPrefix(name), wordsOn(candidate)) > 0);
  // The last word may be one for a state, as in `td.grid-empty`, and still be what names the element.
  const endsAlike =
    target.tag === candidate.tag &&
    names.length > 0 &&
    names.map(lastWordOf).every((last) => stateOf(last) && namesOf(candidate).map(lastWordOf).includes(last));
  return isNear || endsAlike || own.every((unit) => unitHolds(unit, candidate)) ? [{ key: 'like-own-words' }] : [];
}
