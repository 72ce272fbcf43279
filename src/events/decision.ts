/**
 * What a team has decided, which holds whatever the memory says. In its texts, `‹…›` stands for a typed value or a
 * secret, and matches any text.
 */
export type Decision = Forgotten | Accepted | Rejected;

/** This selector is never healed to that one. `id` is the finding's. */
export interface Forgotten {
  decision: 'forget';
  id: string;
  selector: string;
  replacement: string;
}

/** This selector may find the element `now` where its record has the element `before`. `id` is the finding's. */
export interface Accepted {
  decision: 'accept';
  id: string;
  selector: string;
  before: string;
  now: string;
}

/** `repair` does not offer the edit or the guess with this id. `what` is only for people. */
export interface Rejected {
  decision: 'reject';
  id: string;
  what: string;
}

export const HIDDEN = '‹…›';
