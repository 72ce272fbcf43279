import type { RootCause } from '../events/finding.js';
import type { Tidy } from './scrub.js';

const MOST_EVIDENCE = 8;

/** A failed step and its evidence, each quoted on a line of its own. */
export function describeCause(step: string, { summary, evidence }: RootCause, tidy: Tidy): string {
  const quote = (text: string): string => JSON.stringify(tidy(text, 300));
  const facts = evidence.slice(0, MOST_EVIDENCE).map((fact) => `Evidence: ${quote(fact)}`);
  return [`Step: ${quote(step)}`, `Finding: ${quote(summary)}`, ...facts].join('\n');
}
