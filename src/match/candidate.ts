import type { Doubt, Reason } from '../reasons/reason.js';
import type { SeenElement } from './element-record.js';

/** One answer to "which element is this now?". */
export type Candidate = Heal | Proposal | Refusal;

interface Answer {
  /** One element, or a whole list. */
  elements: [SeenElement, ...SeenElement[]];
  /** The probability that it is the recorded element, rather than another or gone. For a list it is only a score. */
  confidence: number;
  /** What shows it to be the same element. */
  evidence: Reason[];
  /** What it said on the green run and says now. */
  wording: { before: string; now: string };
  /** It has the recorded name, and is the same sort of thing. */
  hasSameName: boolean;
  /** The alignment of the two pages has it as what the recorded element has become. */
  isAligned: boolean;
  /** Every reason why it would be no more than a proposal. */
  doubts: Doubt[];
}

/** The same element, of which only the hooks, the markup or the place have changed. */
export interface Heal extends Answer {
  answer: 'heal';
}

/** Probably the same, but the evidence is short, or users would see a change. */
export interface Proposal extends Answer {
  answer: 'propose';
  why: Doubt;
}

export interface Refusal extends Answer {
  answer: 'refuse';
  why: Reason;
  /** It is the likeliest, but is hidden or behind a dialog. Another remedy may bring it out. */
  isObstructed?: boolean;
}

/** A run takes this. There is at most one, and it comes first. */
export const healAmong = ([first]: Candidate[]): Heal | undefined => (first?.answer === 'heal' ? first : undefined);

export const obstructedAmong = ([first]: Candidate[]): SeenElement | undefined =>
  first?.answer === 'refuse' && first.isObstructed ? first.elements[0] : undefined;

/** Two elements fit, so neither a known heal nor another frame may settle it. */
export const isTie = ([first]: Candidate[]): boolean =>
  first !== undefined && first.answer !== 'heal' && ['tie', 'new-twin'].includes(first.why.key);

/** Rule "model's choice": what keeps a model, an agent or an earlier heal from choosing it. A lack of evidence does not. */
export function objectionTo(candidate: Candidate): Reason | undefined {
  if (candidate.answer === 'refuse' && candidate.why.key !== 'no-evidence') return candidate.why;
  return candidate.doubts.find(({ doubt }) => doubt !== 'wording' && doubt !== 'evidence');
}
