import type { Markup } from '../dom/facts.js';
import { subjectOf } from '../selector/units.js';
import type { ElementRecord, Sighting } from './element-record.js';
import { type Ground, groundsFor } from './grounds.js';
import { type Pairing, pair } from './pairing.js';
import type { Question } from './question.js';
import type { Scorer } from './scorer.js';
import { canTake } from './vetoes/cannot-act.js';
import { vetoOf } from './vetoes/index.js';
import { isContested } from './vetoes/known-rival.js';
import { THRESHOLDS } from './weights.js';

/** A candidate with everything that speaks for and against it. */
export interface Judged extends Pairing {
  veto: string | undefined;
  /** Why it cannot be used now, even if it is the right one. */
  obstacle: string | undefined;
  grounds: Ground[];
}

/** Sets the vetoes and the grounds against one pairing. */
export function judge(pairing: Pairing): Judged {
  const obstacle = obstacleTo(pairing);
  const [veto, grounds] = [vetoOf(pairing), groundsFor(pairing)];
  return { ...pairing, veto, obstacle, grounds: !veto && grounds.length > 0 && isContested(pairing) ? [] : grounds };
}

function obstacleTo({ target, candidate, question }: Pairing): string | undefined {
  if (!candidate.visible && (question.purpose.visible || target.visible)) return 'it is hidden';
  if (candidate.behindDialog && !target.behindDialog) return 'it is behind the open dialog';
  return isHiddenFromRoles(candidate, question) ? 'it is hidden from assistive technology' : undefined;
}

/** A role locator finds only what a screen reader would, and that is a part of what it checks. */
export function isHiddenFromRoles(element: Sighting, { units, scope }: Question): boolean {
  const goesByRole = units
    .slice(scope?.units ?? 0)
    .some(({ query }) => query?.by === 'role' && !query.states.some(([name]) => name === 'include-hidden'));
  const isOwnRole = units[subjectOf(units)]?.query?.by === 'role';
  return goesByRole && isOutOfReach(isOwnRole ? [element, ...element.lineage] : element.lineage);
}

export const isOutOfReach = (line: Markup[]): boolean =>
  line.some(({ attrs }) => attrs['aria-hidden'] === 'true' || 'inert' in attrs);

/** The likeliest candidates within the locator's scope, best first. */
export function rank(target: Sighting, record: ElementRecord, question: Question, scorer: Scorer): Judged[] {
  return question.candidates
    .filter((candidate) => isInScope(candidate, question))
    .map((candidate) => {
      const likeness = scorer.compare(target, candidate);
      // What cannot take the action is only worth naming in a refusal, so it must not crowd out what can.
      return { candidate, likeness, order: likeness.score * (canTake(candidate, question.purpose.need) ? 1 : 0.5) };
    })
    .sort((a, b) => b.order - a.order)
    .slice(0, THRESHOLDS.shortlist)
    .map(({ candidate, likeness }) => judge(pair(target, candidate, { record, question, scorer, likeness })));
}

export function isInScope({ lineage, ref }: Sighting, { scope }: Question): boolean {
  return !scope || lineage.some((step) => scope.refs.has(step.ref)) || scope.refs.has(ref);
}

export function isPlausible({ veto, grounds, likeness }: Judged): boolean {
  const least = grounds.every(({ weak }) => weak) ? THRESHOLDS.weakScore : THRESHOLDS.score;
  return !veto && grounds.length > 0 && likeness.score >= least;
}
