import type { SummaryFinding } from './summary.js';

/** The one name of each verdict, in the terminal and in the report's badges, sections and filters. The worst is first. */
export const VERDICTS = {
  bug: 'Likely bug',
  refused: 'Refused',
  undiagnosed: 'No diagnosis',
  changed: 'Changed on purpose',
  blocked: 'Not run',
  flaky: 'Flaky',
  proposal: 'Proposal',
  observed: 'Would heal',
  warning: 'Warning',
  review: 'To review',
  repaired: 'Repaired',
  healed: 'Healed',
};

export type Verdict = keyof typeof VERDICTS;

export function verdictOf({ outcome, proposal, likelyBug }: SummaryFinding): Verdict {
  if (outcome === 'refused') return proposal ? 'proposal' : likelyBug ? 'bug' : 'refused';
  return outcome === 'proposed' ? 'observed' : outcome;
}
