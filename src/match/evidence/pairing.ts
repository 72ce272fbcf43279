import type { Standing } from '../align/alignment.js';
import { type ElementRecord, type SeenElement, titleOf } from '../element-record.js';
import type { Question } from '../question.js';
import { isStable, sameText, squash } from '../text/words.js';
import { UNMOVED } from '../thresholds.js';
import { isNameRecast } from './recast-name.js';
import type { Likeness, Scorer } from './scorer.js';
import { identifyingAttributes, traitsOf, withHost } from './traits.js';

/** A recorded element beside one candidate, with what the vetoes and the evidence both need to know. */
export interface Pairing {
  target: SeenElement;
  candidate: SeenElement;
  record: ElementRecord;
  question: Question;
  scorer: Scorer;
  likeness: Likeness;
  /** Its name or its visible text is the same. */
  sameName: boolean;
  /** Its name counts as the same, though the letters differ. */
  isRecast: boolean;
  /** Names that a developer gave it, that no look-alike had, and that held still. */
  anchors: Anchor[];
  /** On the green run another element had its name, so the name alone does not say which is meant. */
  hadTwins: boolean;
  standing: Standing;
  /** From 0 to 1: how far the same things stand before and after it. A record with no page cannot tell. */
  neighbours: number | undefined;
}

export type Anchor = 'id' | 'test id' | 'name attribute' | 'address' | 'data attribute';

const NAMED = { id: 'id', 'test id': 'testId', 'name attribute': 'fieldName', address: 'href' } as const;

export function pair(
  sides: Omit<Pairing, 'sameName' | 'isRecast' | 'anchors' | 'hadTwins' | 'standing' | 'neighbours'>,
): Pairing {
  const { target, candidate, question } = sides;
  const { rivals, known } = sides.record;
  const title = titleOf(target);
  // The alignment follows a figure to wherever it now stands, and a figure that the step reads is under test.
  const standing = (!sides.scorer.blind && question.alignment?.standingOf(target, candidate)) || 'unknown';
  const isRecast = isNameRecast({ ...sides, standing });
  return {
    ...sides,
    standing,
    neighbours: question.alignment?.neighbours(target, candidate),
    sameName: hasSameName(target, candidate) || isRecast,
    isRecast,
    anchors: anchorsOf(target, candidate, rivals),
    hadTwins:
      rivals.some((rival) => rival.visible && rival.kind === target.kind && hasSameName(target, rival)) ||
      (!rivals.some((rival) => hasSameName(target, rival)) && known.some((name) => sameText(name, title))),
  };
}

export const isHeir = ({ standing }: Pick<Pairing, 'standing'>): boolean =>
  standing === 'same-content' || standing === 'same-place';

export function hasSameName(a: SeenElement, b: SeenElement): boolean {
  // A component may have held its caption twice: once to be seen, and once for screen readers.
  if (a.kind === 'content' && /^\p{L}/u.test(b.text) && a.text === `${b.text} ${b.text}`) return true;
  if (a.role === 'columnheader' && hasWords(a.text) && sameText(a.text, b.text)) return true;
  if (a.kind !== 'control' && a.kind !== 'content') return sameText(a.name, b.name) || sameText(a.name, b.label);
  if (sameText(titleOf(a), titleOf(b)) && (sameText(a.text, b.text) || !hasWords(a.text) || !hasWords(b.text)))
    return true;
  // "Edit" on every row stays "Edit" when its label goes from "Edit Amara" to "Edit Dee".
  const bothLabelled = a.name !== a.text && b.name !== b.text && a.name !== '' && b.name !== '';
  return !bothLabelled && hasWords(a.text) && sameText(a.text, b.text);
}

export const hasWords = (text: string): boolean => /[\p{L}\d]{2}|\d|\p{Lo}/u.test(text) || /^\p{Lu}$/u.test(text);

export function anchorsOf(target: SeenElement, candidate: SeenElement, rivals: readonly SeenElement[]): Anchor[] {
  const [one, other] = [traitsOf(target), traitsOf(candidate)];
  const named = (Object.keys(NAMED) as (keyof typeof NAMED)[]).filter((anchor) => {
    const trait = NAMED[anchor];
    const { key } = one[trait];
    // The boxes of a group share a name, and their values say which is which.
    if (anchor === 'name attribute' && target.kind === 'toggle' && target.attrs.value !== candidate.attrs.value)
      return false;
    const isAddress = anchor === 'address';
    const held = isAddress ? key === other[trait].key : squash(key) === squash(other[trait].key);
    if (!key || !held || !(isAddress ? !key.includes('*') : anchor !== 'id' || isStable(key))) return false;
    // Two links to one address do the same, so they do not unsettle each other.
    return isAddress || !rivals.some((rival) => traitsOf(rival)[trait].key === key);
  });
  // A value that the look-alikes had too, each its own, says which of them it is: a date, a key, a column.
  const tellsApart = identifyingAttributes(withHost(target)).some(([name, value]) => {
    const values = rivals.map((rival) => withHost(rival).attrs[name]).filter((rivalValue) => rivalValue !== undefined);
    const isKey =
      name !== 'type' && name !== 'placeholder' && !/index|idx|pos|order/.test(name) && !/^\d{1,2}$/.test(value);
    const held = other.attributes.includes(`${name.replace(/^data-/, '')}=${value}`);
    return isKey && held && values.length > 0 && !values.includes(value);
  });
  return tellsApart ? [...named, 'data attribute'] : named;
}

/** For a check that also works with no record, when there is no target. */
export type LoosePairing = Pick<Pairing, 'candidate' | 'question'> & Partial<Pick<Pairing, 'target'>>;

export const hasSameId = ({ anchors }: Pairing): boolean => anchors.includes('id') || anchors.includes('test id');

/**
 * A row or a heading is a guess from the markup. Where the element has kept its neighbours, and both texts stand on
 * both pages, only the guess has changed.
 */
export function isMisread({ neighbours = 0, question: { alignment } }: Pairing, before: string, now: string): boolean {
  return neighbours >= UNMOVED && alignment?.has('now', before) === true && (now === '' || alignment.has('old', now));
}

export const hasSameDrawing = ({ target, candidate }: Pairing): boolean =>
  target.drawing !== undefined && target.drawing === candidate.drawing;
