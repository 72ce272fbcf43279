import type { Doubt, Reason } from '../reasons/reason.js';
import type { SeenElement } from './element-record.js';

export type Verdict = Match | Refusal;

export interface Match extends Answer {
  matched: true;
  /** `name`: the same role and name. `anchor`: the same stable id, but reworded. */
  sure: 'name' | 'anchor' | false;
  /** The alignment of the pages has it as what the recorded element has become. */
  isHeir?: boolean;
  runnerUp?: Rejected;
}

export interface Refusal {
  matched: false;
  /** Two candidates fit, so neither a known heal nor another frame may settle it. */
  isTie?: boolean;
  nearest?: Rejected;
  proposal?: Proposal;
  /** The element seems to be there, but hidden or behind a dialog. Another remedy may bring it out. */
  obstructed?: SeenElement;
  /** The candidates that nothing speaks against, best first. A model may choose among them. */
  open: SeenElement[];
}

interface Answer {
  /** One element, or a whole list. */
  elements: SeenElement[];
  /** Why it is the same element. */
  evidence: Reason[];
  confidence: number;
}

/** What is probably the element, for a person to accept. The step stays failed. */
export interface Proposal extends Answer {
  why: Doubt;
}

export interface Rejected {
  element: SeenElement;
  score: number;
  why: Reason;
}

export const NOTHING_ALIKE: Refusal = { matched: false, open: [] };

/** Whether a doubt is a lack of evidence, which a model may make up for, rather than a change that users would meet. */
export const isOpenToModel = ({ doubt }: Doubt): boolean => doubt === 'wording' || doubt === 'evidence';

export function withProposal({ nearest, open }: Refusal, proposal: Proposal): Refusal {
  const { why } = proposal;
  const isTie = why.doubt === 'tie';
  return {
    matched: false,
    isTie,
    nearest: nearest && { ...nearest, why },
    open: isOpenToModel(why) ? open : [],
    proposal,
  };
}

/** A score as it is reported. */
export const rounded = (score: number): number => Math.round(100 * score) / 100;
