import type { Doubt, Reason } from '../reasons/reason.js';
import { isPositional } from '../selector/locator.js';
import { confidenceIn, controlsAmong, isSureEnough } from './confidence.js';
import { doubtOf } from './doubts/index.js';
import { areNested, describeElement, type ElementRecord } from './element-record.js';
import { hasSameId, isHeir } from './evidence/pairing.js';
import { Scorer } from './evidence/scorer.js';
import { isPlausible, type Judged, rank } from './judge.js';
import type { Question } from './question.js';
import { rightLayer } from './right-layer.js';
import { CONFIDENCE, THRESHOLDS } from './thresholds.js';
import type { Match, Refusal, Rejected, Verdict } from './verdict.js';
import { NOTHING_ALIKE, rounded, withProposal } from './verdict.js';
import { isNotAsAsked } from './vetoes/index.js';

/** Finds the recorded element among the candidates, or says why not. */
export function matchElement(record: ElementRecord, question: Question): Verdict {
  const judged = rankFor(record, question);
  const plausible = judged.filter(isPlausible);
  const best = rightLayer(plausible.filter(({ obstacle }) => !obstacle));
  const obstructed = plausible.find(
    (next) =>
      next.obstacle && !(best && (areNested(next.candidate, best.candidate) || lead(best, next) > -THRESHOLDS.margin)),
  );
  if (obstructed) return { ...refuse(obstructed), obstructed: obstructed.candidate };
  if (!best) return proposeNearest(judged);
  // The element itself is there, but not as the locator asks, so what is around it or in it must not stand in.
  const itself = judged.find(
    (next) => lead(next, best) > 0 && areNested(next.candidate, best.candidate) && isNotAsAsked(next),
  );
  if (itself) return refuse(itself);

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
  const confidence = confidenceIn(
    best,
    judged.filter((next) => !isPicked(best) || isPicked(next)),
  );
  const found = { best, confidence };
  if (rival) return propose(found, { doubt: 'tie', key: 'tie', other: describeElement(rival.candidate) }, refuse(best));
  const doubt = doubtOf(best) ?? (isSureEnough(best, confidence) ? undefined : UNSURE);
  if (doubt) return propose(found, doubt, refuseAll(judged));
  return { ...accept(found), ...(others[0] && { runnerUp: rejected(others[0], { key: 'less-alike' }) }) };
}

export function rankFor(record: ElementRecord, question: Question): Judged[] {
  const [target] = record.targets;
  // Rule "identity": a figure that the step reads is under test, so showing the old one must not attract the heal.
  const { readsText, isHandedOver = false } = question.purpose;
  const isFigure =
    target.kind === 'content' && (readsText || isHandedOver) && /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u.test(target.text);
  return rank(target, record, question, new Scorer(question.candidates, isFigure));
}

interface Found {
  best: Judged;
  confidence: number;
}

const UNSURE: Doubt = { doubt: 'evidence', key: 'may-be-chance' };

const lead = (a: Judged, b: Judged): number => a.likeness.identity - b.likeness.identity;

function accept({ best, confidence }: Found): Match {
  const { target, candidate, evidence, sameName } = best;
  const isSameSort = target.role === candidate.role || (target.kind === 'control' && candidate.kind === 'control');
  return {
    matched: true,
    elements: [candidate],
    evidence,
    sure: sameName && isSameSort ? 'name' : hasSameId(best) && 'anchor',
    isHeir: isHeir(best),
    confidence: rounded(confidence),
  };
}

function propose(found: Found, why: Doubt, refusal: Refusal): Refusal {
  const { elements, evidence, confidence } = accept(found);
  return withProposal({ ...refusal, nearest: rejected(found.best) }, { elements, evidence, confidence, why });
}

/** With too little to heal on, the nearest candidate may still be likely enough to be worth a look. */
function proposeNearest(judged: Judged[]): Refusal {
  const [refusal, [best]] = [refuseAll(judged), judged];
  if (!best || best.veto || best.obstacle) return refusal;
  const confidence = confidenceIn(best, judged);
  if (confidence < CONFIDENCE.proposal) return refusal;
  return propose({ best, confidence }, doubtOf(best) ?? { doubt: 'evidence', ...rejected(best).why }, refusal);
}

export function refuseAll(judged: Judged[]): Refusal {
  const [nearest] = judged;
  if (!nearest) return NOTHING_ALIKE;
  return { ...refuse(nearest), open: controlsAmong(judged).map(([{ candidate }]) => candidate) };
}

const refuse = (nearest: Judged): Refusal => ({ ...NOTHING_ALIKE, nearest: rejected(nearest) });

function rejected({ candidate, likeness, veto, obstacle, evidence }: Judged, otherwise?: Reason): Rejected {
  const why = veto ?? obstacle ?? otherwise ?? { key: evidence.length > 0 ? 'too-unlike' : 'no-evidence' };
  return { element: candidate, score: rounded(likeness.score), why };
}
