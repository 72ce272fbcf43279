import { isPositional } from '../selector/units.js';
import { mayBeCoincidence } from './coincidence.js';
import { describeElement } from './describe-element.js';
import { doubtOf } from './doubts/index.js';
import { areNested, type ElementRecord } from './element-record.js';
import { isPlausible, type Judged, rank } from './judge.js';
import { IS_IT_THE_ONE, withProposal } from './proposal.js';
import type { Question } from './question.js';
import { rightLayer } from './right-layer.js';
import { Scorer } from './scorer.js';
import type { Doubt, Match, Refusal, Rejected, Verdict } from './verdict.js';
import { isNotAsAsked } from './vetoes/index.js';
import { THRESHOLDS } from './weights.js';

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
  if (!best) return proposeNearest(judged);
  // The element itself is there, but not as the locator asks, so what is around it or in it must not stand in.
  const itself = judged.find(
    (next) => lead(next, best) > 0 && areNested(next.candidate, best.candidate) && isNotAsAsked(next),
  );
  if (itself) return refuse('vetoed', itself);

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
  if (rival) {
    const why = `${describeElement(rival.candidate)} fits just as well`;
    const check = 'which of the two the test means, and that there are meant to be two';
    return propose(best, { key: 'tie', why, check }, refuse('tie', best));
  }
  if (mayBeCoincidence(best)) {
    const why = 'it is in another place, on a page so changed that the likeness may be chance';
    return propose(best, doubtOf(best) ?? { key: 'evidence', why, check: IS_IT_THE_ONE }, refuseAll(judged));
  }
  const isWeak = best.grounds.every(({ weak }) => weak);
  const outscored =
    isWeak && others.find((next) => !next.veto && !next.obstacle && lead(best, next) < THRESHOLDS.margin);
  if (outscored) return proposeNearest(judged);
  const doubt = doubtOf(best);
  if (doubt) return propose(best, doubt, refuseAll(judged));
  return { ...accept(best), ...(others[0] && { runnerUp: rejected(others[0], 'it is less alike') }) };
}

const lead = (a: Judged, b: Judged): number => a.likeness.identity - b.likeness.identity;

function accept({ target, candidate, grounds, sameName, anchors, likeness }: Judged): Match {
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

function propose(judged: Judged, doubt: Doubt, refusal: Refusal): Refusal {
  const { elements, grounds, confidence } = accept(judged);
  return withProposal({ ...refusal, nearest: rejected(judged) }, { elements, grounds, confidence, doubt });
}

/** With no ground to heal on, a candidate that is much alike and well ahead of the rest is still worth a look. */
function proposeNearest(judged: Judged[]): Refusal {
  const refusal = refuseAll(judged);
  const [nearest, next] = refusal.open.map((element) => judged.find(({ candidate }) => candidate === element));
  const isLikely =
    nearest &&
    nearest === judged[0] &&
    nearest.likeness.score >= THRESHOLDS.proposalScore &&
    (!next || lead(nearest, next) >= THRESHOLDS.margin);
  if (!isLikely) return refusal;
  return propose(
    nearest,
    doubtOf(nearest) ?? { key: 'evidence', why: rejected(nearest).why, check: IS_IT_THE_ONE },
    refusal,
  );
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

const refuse = (key: Refusal['key'], nearest: Judged): Refusal => ({
  matched: false,
  key,
  nearest: rejected(nearest),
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
