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
  /** `no-evidence` leaves room for the model or a person; the others do not. */
  key: 'no-evidence' | 'vetoed' | 'tie' | 'nothing-alike';
  nearest?: Rejected;
  /** The element seems to be there, but hidden or behind a dialog. Another remedy may bring it out. */
  obstructed?: Sighting;
  /** The candidates that nothing speaks against, best first. */
  open: Sighting[];
}

export interface Rejected {
  element: Sighting;
  score: number;
  /** Completes "It was rejected because …". */
  why: string;
}
