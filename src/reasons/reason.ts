import { sentence } from '../portable/text.js';
import { OF_EFFECTS } from './of-effects.js';
import { OF_ELEMENTS } from './of-elements.js';
import { OF_STEPS } from './of-steps.js';

const SENTENCES = { ...OF_ELEMENTS, ...OF_STEPS, ...OF_EFFECTS };

export type ReasonKey = keyof typeof SENTENCES;

/** Why something was decided: a key, with the data that its sentence needs. Code reads only the key. */
export type Reason = {
  [Key in ReasonKey]: { key: Key } & ((typeof SENTENCES)[Key] extends (data: infer Data) => string ? Data : unknown);
}[ReasonKey];

export const DOUBTS = ['wording', 'accessibility', 'address', 'scope', 'tie', 'evidence', 'effect'] as const;

/** Why a candidate is only proposed, though nothing shows it to be another element. */
export type Doubt = Reason & { doubt: (typeof DOUBTS)[number] };

/** A remedy that exists for a failure but is not used. */
export interface Withheld {
  remedy: string;
  why: Reason;
  /** The element that `why` is about. */
  candidate?: string;
}

export function say(reason: Reason): string {
  const words = SENTENCES[reason.key] as string | ((data: Reason) => string);
  return typeof words === 'string' ? words : words(reason);
}

export const asSentence = (reason: Reason): string => sentence(say(reason));

/** The matcher's own reasoning, for those who unfold it. */
export const sayWithheld = ({ why, candidate }: Withheld): string =>
  candidate ? `the nearest candidate, ${candidate}, was not used: ${say(why)}` : say(why);

const IS_ACCESSIBLE =
  'that it can still be found with a screen reader and a keyboard. If not, mend the page rather than the test';
const CHECKS: Partial<Record<ReasonKey, string>> = {
  tie: 'which of the two the test means, and that there are meant to be two',
  'lost-role': IS_ACCESSIBLE,
  'lost-outer-role': IS_ACCESSIBLE,
  'lost-label': IS_ACCESSIBLE,
  'lost-name': IS_ACCESSIBLE,
  'other-address': 'that it is meant to lead somewhere else now',
  'other-key': 'that it is the same item, and not another in its place',
  'unproven-container': 'that the container was renamed, and that its content has not moved to another',
  'other-site': 'that it is meant to lead somewhere else now',
  'other-items': 'that the test acts on the item that it means',
  'other-question': 'that the dialog is still about the same thing',
  'reworded-control': 'that the change is meant, and that it still does the same',
  'reworded-field': 'that the change is meant, and that it still takes the same entry',
  'reworded-text': 'that the change is meant, and that it still means the same',
};

/** For the reviewer of a proposal. */
export const whatToCheck = ({ key }: Reason): string =>
  `Check ${CHECKS[key] ?? (key in OF_EFFECTS ? 'that this change is meant' : 'that it is the element that the test means')}.`;
