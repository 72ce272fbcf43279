import type { Sighting } from './element-record.js';

export type Verdict = Match | Refusal;

export interface Match {
  matched: true;
  /** One element, or a whole list. */
  elements: Sighting[];
  /** Why it is the same element. */
  grounds: string[];
  /** `name`: the same role and name. `anchor`: the same stable id, but reworded. Anything else waits for the timeout. */
  sure: 'name' | 'anchor' | false;
  confidence: number;
  runnerUp?: Rejected;
}

export interface Refusal {
  matched: false;
  /** `no-evidence` leaves room for the model; the others do not. */
  key: 'no-evidence' | 'vetoed' | 'tie' | 'nothing-alike';
  nearest?: Rejected;
  proposal?: Proposal;
  /** The element seems to be there, but hidden or behind a dialog. Another remedy may bring it out. */
  obstructed?: Sighting;
  /** The candidates that nothing speaks against, best first. */
  open: Sighting[];
}

/** What is probably the element, for a person to accept. The step stays failed. */
export interface Proposal {
  elements: Sighting[];
  grounds: string[];
  confidence: number;
  doubt: Doubt;
}

/** Why a candidate is not healed to, though nothing shows it to be another element. */
export interface Doubt {
  key: 'wording' | 'accessibility' | 'address' | 'scope' | 'tie' | 'evidence';
  /** Completes "Not healed, because …". */
  why: string;
  /** Completes "Check …". */
  check: string;
}

export interface Rejected {
  element: Sighting;
  score: number;
  /** Completes "It was rejected because …". */
  why: string;
}
