import { perObject } from '../portable/memo.js';
import type { Doubt, Reason } from '../reasons/reason.js';
import { isPositional } from '../selector/locator.js';
import type { Standing } from './align/alignment.js';
import { type ElementRecord, hasSameName, type SeenElement, titleOf } from './element-record.js';
import { type Anchor, anchorsOf } from './hooks.js';
import type { Question } from './question.js';
import { hasWords, sameText } from './text/words.js';

const UNMOVED = 0.8; // An element with this much of its neighbours has the nearest on both sides.

/** A recorded element beside one that is on the page now. */
export interface Pair {
  record: ElementRecord;
  question: Question;
  target: SeenElement;
  candidate: SeenElement;
  anchors: Anchor[];
  standing: Standing;
  /** From 0 to 1: how far the same things stand before and after it. It is 0 for a record with no skeleton. */
  neighbours: number;
}

/** With a `doubt` it makes a proposal, and without one a refusal. */
export type Objection = Doubt | (Reason & { doubt?: undefined });

export type Rule<Input = Pair> = (pair: Input) => Objection | undefined;

/** `target` is one of the record's elements, which may be a rival. `isQuick` leaves out the neighbours, which cost most. */
export function pairOf(
  record: ElementRecord,
  question: Question,
  target: SeenElement,
  candidate: SeenElement,
  isQuick = false,
): Pair {
  const { alignment } = question;
  return {
    record,
    question,
    target,
    candidate,
    anchors: anchorsOf(target, candidate, rivalsOf(record)(target)),
    // The alignment follows a figure to wherever it now stands.
    standing: (!readsFigure(target, question) && alignment?.standingOf(target, candidate)) || 'unknown',
    neighbours: (!isQuick && alignment?.neighbours(target, candidate)) || 0,
  };
}

const rivalsOf = perObject(({ targets, rivals }: ElementRecord) =>
  perObject((element: SeenElement) =>
    rivals.includes(element) ? [...targets, ...rivals.filter((other) => other !== element)] : rivals,
  ),
);

/** Rule "identity": a figure that the step reads is under test, so showing the old one must not attract the heal. */
export const readsFigure = ({ kind, text }: SeenElement, { purpose }: Question): boolean =>
  kind === 'content' &&
  (purpose.readsText || purpose.isHandedOver === true) &&
  /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u.test(text);

/** The alignment has the candidate as what the recorded element has become. */
export const isAligned = ({ standing }: Pick<Pair, 'standing'>): boolean =>
  standing === 'same-content' || standing === 'same-place';

export const isUnmoved = ({ neighbours }: Pair): boolean => neighbours >= UNMOVED;

/** The locator picks by position among equals, and the candidate is where the recorded element was among them. */
export const isPickedByPosition = ({ target, candidate, question }: Pair): boolean =>
  question.units.some(isPositional) && target.context.rank.join() === candidate.context.rank.join();

export const hasSameId = ({ anchors }: Pair): boolean => anchors.includes('id') || anchors.includes('test id');

/** On the green run another element had its words, or like it had none. So only its place said which was meant. */
export function hadTwins({ target, record: { rivals, known } }: Pair): boolean {
  const title = titleOf(target);
  const isTwin = (rival: SeenElement): boolean =>
    hasWords(title)
      ? hasSameName(target, rival)
      : titleOf(rival) === title && rival.icon === target.icon && rival.classes[0] === target.classes[0];
  const twins = rivals.filter(isTwin);
  return twins.length > 0
    ? twins.some(({ visible, kind }) => visible && kind === target.kind)
    : known.some((name) => sameText(name, title));
}
