import { isPositional } from '../selector/units.js';
import { mayBeCoincidence } from './coincidence.js';
import { describeElement } from './describe-element.js';
import { areNested, type ElementRecord, type Sighting } from './element-record.js';
import { type Ground, groundsFor } from './grounds.js';
import { type Pairing, pair } from './pairing.js';
import type { Question } from './question.js';
import { rightLayer } from './right-layer.js';
import { Scorer } from './scorer.js';
import type { Match, Refusal, Rejected, Verdict } from './verdict.js';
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

/** Finds the recorded element among the candidates, or says why not. */
export function matchElement(record: ElementRecord, question: Question): Verdict {
  const [target] = record.targets;
  // Rule 1: a figure that the step reads is what is being tested, so showing the old one must not attract the heal.
  const isFigure =
    target.kind === 'content' && question.purpose.readsText && /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u.test(target.text);
  const judged = rank(target, record, question, new Scorer(question.candidates, isFigure));
  const plausible = judged.filter(isPlausible);
  const best = rightLayer(plausible.filter(({ obstacle }) => !obstacle));
  const obstructed = plausible.find(
    (next) =>
      next.obstacle && !(best && (areNested(next.candidate, best.candidate) || lead(best, next) > -THRESHOLDS.margin)),
  );
  if (obstructed) return { ...refuse('vetoed', obstructed), obstructed: obstructed.candidate };
  if (!best) return refuseAll(judged);

  const others = judged.filter((next) => !areNested(next.candidate, best.candidate) && next !== best);
  const isPicked = (next: Judged): boolean =>
    question.units.some(isPositional) && next.candidate.context.rank.join() === next.target.context.rank.join();
  const rival = others.find(
    (next) =>
      isPlausible(next) &&
      !next.obstacle &&
      lead(best, next) < THRESHOLDS.margin &&
      !(isPicked(best) && !isPicked(next)),
  );
  if (rival) return refuse('tie', best, `${describeElement(rival.candidate)} fits just as well`);
  if (mayBeCoincidence(best)) {
    const why = 'it is in another place, on a page so changed that the likeness may be chance';
    return { ...refuseAll(judged), nearest: rejected(best, why), key: 'no-evidence' };
  }
  const isWeak = best.grounds.every(({ weak }) => weak);
  const outscored =
    isWeak && others.find((next) => !next.veto && !next.obstacle && lead(best, next) < THRESHOLDS.margin);
  if (outscored) return refuseAll(judged);
  return { ...accept(best), ...(others[0] && { runnerUp: rejected(others[0], 'it is less alike') }) };
}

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

export function judge(pairing: Pairing): Judged {
  const { target, candidate, question } = pairing;
  const isHidden = !candidate.visible && (question.purpose.visible || target.visible);
  const isBehind = candidate.behindDialog && !target.behindDialog;
  const obstacle = isHidden ? 'it is hidden' : isBehind ? 'it is behind the open dialog' : undefined;
  const [veto, grounds] = [vetoOf(pairing), groundsFor(pairing)];
  return { ...pairing, veto, obstacle, grounds: !veto && grounds.length > 0 && isContested(pairing) ? [] : grounds };
}

export function isInScope({ lineage, ref }: Sighting, { scope }: Question): boolean {
  return !scope || lineage.some((step) => scope.refs.has(step.ref)) || scope.refs.has(ref);
}

export function isPlausible({ veto, grounds, likeness }: Judged): boolean {
  const least = grounds.every(({ weak }) => weak) ? THRESHOLDS.weakScore : THRESHOLDS.score;
  return !veto && grounds.length > 0 && likeness.score >= least;
}

const lead = (a: Judged, b: Judged): number => a.likeness.identity - b.likeness.identity;

export function accept({ target, candidate, grounds, sameName, anchors, likeness }: Judged): Match {
  const isSameSort = target.role === candidate.role || (target.kind === 'control' && candidate.kind === 'control');
  const isAnchored = anchors.includes('id') || anchors.includes('test id');
  return {
    matched: true,
    elements: [candidate],
    grounds: grounds.map(({ says }) => says),
    sure: sameName && isSameSort ? 'name' : isAnchored && 'anchor',
    confidence: Math.round(100 * (1 - (1 - likeness.score) / (1 + grounds.length))) / 100,
  };
}

export function refuseAll(judged: Judged[]): Refusal {
  const [nearest] = judged;
  if (!nearest) return { matched: false, key: 'nothing-alike', open: [] };
  const open = judged.filter((next) => !next.veto && !next.obstacle);
  const distinct = open.filter(
    (next, index) => !open.slice(0, index).some((other) => areNested(other.candidate, next.candidate)),
  );
  return {
    ...refuse(nearest.veto ? 'vetoed' : 'no-evidence', nearest),
    open: distinct.map(({ candidate }) => candidate),
  };
}

const refuse = (key: Refusal['key'], nearest: Judged, why?: string): Refusal => ({
  matched: false,
  key,
  nearest: rejected(nearest, why),
  open: [],
});

function rejected({ candidate, likeness, veto, obstacle, grounds }: Judged, otherwise?: string): Rejected {
  const lacking =
    grounds.length > 0 ? 'too little else is the same' : 'neither its name nor an id, test id or address is the same';
  return {
    element: candidate,
    score: Math.round(100 * likeness.score) / 100,
    why: veto ?? obstacle ?? otherwise ?? lacking,
  };
}
