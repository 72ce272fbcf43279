import { type Accepted, type Decision, HIDDEN } from '../events/decision.js';
import type { Alternative } from '../events/finding.js';
import { escapePattern } from '../portable/text.js';

/** Whether the team has forgotten the heal of `selector` that one of these alternatives is. */
export const isForgotten = (decisions: Decision[], selector: string, alternatives: Alternative[]): boolean =>
  decisions.some(
    (each) =>
      each.decision === 'forget' &&
      matches(each.selector, selector) &&
      alternatives.some((alternative) => matches(each.replacement, alternative.selector)),
  );

/** Whether the team has accepted this change of element, at once or in several steps: a record may be some behind. */
export function isAccepted(
  decisions: Decision[],
  { selector, before, now }: Pick<Accepted, 'selector' | 'before' | 'now'>,
): boolean {
  const changes = decisions
    .filter((each) => each.decision === 'accept')
    .filter((each) => matches(each.selector, selector));
  const reached = new Set(changes.filter((change) => matches(change.before, before)));
  for (const earlier of reached) {
    for (const change of changes) if (change.before === earlier.now) reached.add(change);
  }
  return [...reached].some((change) => matches(change.now, now));
}

const matches = (decided: string, text: string): boolean =>
  new RegExp(`^${decided.split(HIDDEN).map(escapePattern).join('.+')}$`, 's').test(text);
