import type { Doubt, Reason } from '../reasons/reason.js';
import { isPositional } from '../selector/locator.js';
import { doubtOf } from './doubts/index.js';
import { areNested, describeElement, type ElementRecord, titleOf } from './evidence/element-record.js';
import { hasSameId, type Pairing } from './evidence/pairing.js';
import { Scorer } from './evidence/scorer.js';
import { isPlausible, type Judged, rank } from './judge.js';
import type { Question } from './question.js';
import { AGREEMENT, FEW_NEWCOMERS, STRAYED, THRESHOLDS } from './thresholds.js';
import type { Match, Refusal, Rejected, Verdict } from './verdict.js';
import { NOTHING_ALIKE, rounded, withProposal } from './verdict.js';
import { isNotAsAsked } from './vetoes/index.js';
import { squash } from './vocabulary/words.js';

/** Finds the recorded element among the candidates, or says why not. */
export function matchElement(record: ElementRecord, question: Question): Verdict {
  const [target] = record.targets;
  // Rule "identity": a figure that the step reads is under test, so showing the old one must not attract the heal.
  const isFigure =
    target.kind === 'content' && question.purpose.readsText && /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u.test(target.text);
  const judged = rank(target, record, question, new Scorer(question.candidates, isFigure));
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
  if (rival) return propose(best, { doubt: 'tie', key: 'tie', other: describeElement(rival.candidate) }, refuse(best));
  if (mayBeCoincidence(best))
    return propose(best, doubtOf(best) ?? { doubt: 'evidence', key: 'may-be-chance' }, refuseAll(judged));
  const isWeak = best.evidence.every(({ weak }) => weak);
  const outscored =
    isWeak && others.find((next) => !next.veto && !next.obstacle && lead(best, next) < THRESHOLDS.margin);
  if (outscored) return proposeNearest(judged);
  const doubt = doubtOf(best);
  if (doubt) return propose(best, doubt, refuseAll(judged));
  return { ...accept(best), ...(others[0] && { runnerUp: rejected(others[0], { key: 'less-alike' }) }) };
}

const lead = (a: Judged, b: Judged): number => a.likeness.identity - b.likeness.identity;

function accept(judged: Judged): Match {
  const { target, candidate, evidence, sameName, likeness } = judged;
  const isSameSort = target.role === candidate.role || (target.kind === 'control' && candidate.kind === 'control');
  return {
    matched: true,
    elements: [candidate],
    evidence,
    sure: sameName && isSameSort ? 'name' : hasSameId(judged) && 'anchor',
    confidence: rounded(1 - (1 - likeness.score) / (1 + evidence.length)),
  };
}

function propose(judged: Judged, why: Doubt, refusal: Refusal): Refusal {
  const { elements, evidence, confidence } = accept(judged);
  return withProposal({ ...refusal, nearest: rejected(judged) }, { elements, evidence, confidence, why });
}

/** With no evidence to heal on, a candidate that is much alike and well ahead of the rest is still worth a look. */
function proposeNearest(judged: Judged[]): Refusal {
  const refusal = refuseAll(judged);
  const [nearest, next] = refusal.open.map((element) => judged.find(({ candidate }) => candidate === element));
  const isLikely =
    nearest &&
    nearest === judged[0] &&
    nearest.likeness.score >= THRESHOLDS.proposalScore &&
    (!next || lead(nearest, next) >= THRESHOLDS.margin);
  if (!isLikely) return refusal;
  return propose(nearest, doubtOf(nearest) ?? { doubt: 'evidence', ...rejected(nearest).why }, refusal);
}

export function refuseAll(judged: Judged[]): Refusal {
  const [nearest] = judged;
  if (!nearest) return NOTHING_ALIKE;
  const open = judged.filter((next) => !next.veto && !next.obstacle);
  const distinct = open.filter(
    (next, index) => !open.slice(0, index).some((other) => areNested(other.candidate, next.candidate)),
  );
  return { ...refuse(nearest), open: distinct.map(({ candidate }) => candidate) };
}

const refuse = (nearest: Judged): Refusal => ({ ...NOTHING_ALIKE, nearest: rejected(nearest) });

function rejected({ candidate, likeness, veto, obstacle, evidence }: Judged, otherwise?: Reason): Rejected {
  const why = veto ?? obstacle ?? otherwise ?? { key: evidence.length > 0 ? 'too-unlike' : 'no-evidence' };
  return { element: candidate, score: rounded(likeness.score), why };
}

/**
 * Whether a candidate may share the recorded name or address by chance: it is somewhere else or looks nothing like
 * the element, on a page that is full of controls which the record does not know.
 */
function mayBeCoincidence({ target, candidate, anchors, likeness, record, question }: Pairing): boolean {
  if (likeness.score >= THRESHOLDS.strayScore || anchors.some((anchor) => anchor !== 'address')) return false;
  const { position = 1, neighbours = 0, size = 1 } = likeness.traits;
  const hasStrayed =
    (position < STRAYED.position && neighbours < AGREEMENT.half) ||
    size < STRAYED.size ||
    (target.kind !== candidate.kind && position < STRAYED.positionOfOtherKind);
  return hasStrayed && isCrowded(record, question);
}

function isCrowded(record: ElementRecord, { candidates }: Question): boolean {
  const known = new Set(record.known.map(squash));
  const controls = candidates.filter(({ kind, host, visible }) => kind === 'control' && host === 0 && visible);
  const names = new Set(controls.map((control) => squash(titleOf(control))));
  const newcomers = [...names].filter((name) => !known.has(name)).length;
  return newcomers > Math.min(THRESHOLDS.newcomers, Math.max(FEW_NEWCOMERS, names.size - newcomers));
}

const OWN_TRAITS = ['tag', 'classes', 'id', 'testId', 'attributes', 'size'] as const;

/**
 * Of the best candidate and those nested with it, the one that plays the recorded element's part. They share their
 * words and their surroundings, so only their own markup and size tell them apart.
 */
function rightLayer<Candidate extends Pairing>(usable: Candidate[]): Candidate | undefined {
  const [best] = usable;
  if (!best) return undefined;
  const { target, candidate, question } = best;
  const layers = usable.filter((next) => next === best || areNested(next.candidate, candidate));
  if (target.kind === 'control' && target.host === 0) {
    const host = candidate.lineage[candidate.host - 1];
    return layers.find((next) => next.candidate.ref === host?.ref) ?? best;
  }
  if (!best.sameName || best.anchors.length > 0 || (target.kind !== 'content' && !question.purpose.readsText))
    return best;
  const own = ({ likeness }: Pairing): number =>
    OWN_TRAITS.reduce((sum, trait) => sum + (likeness.traits[trait] ?? 0), 0);
  const text = layers.some((next) => next.candidate.text === target.text) ? target.text : candidate.text;
  return layers.filter((next) => next.candidate.text === text).sort((a, b) => own(b) - own(a))[0];
}
