import { areNested, isField, titleOf } from './element-record.js';
import { hasWords, isHeir } from './evidence/pairing.js';
import type { Judged } from './judge.js';
import { squash, wordsOf } from './text/words.js';
import { AGREEMENT, CONFIDENCE, FEW_NEWCOMERS, FITTED, TELLING_WORDS } from './thresholds.js';

export type Features = Record<keyof typeof FITTED, number>;

/** What the fitted model sees of a candidate. Each is from 0 to 1. */
export function featuresOf(judged: Judged): Features {
  const { target, candidate, likeness, sameName, anchors, evidence, neighbours } = judged;
  const { position = AGREEMENT.half, size = AGREEMENT.half } = likeness.traits;
  return {
    always: 1,
    likeness: likeness.score,
    sameName: Number(sameName),
    words: sameName ? Math.min(1, (wordsOf(titleOf(candidate)).length - 1) / TELLING_WORDS) : 0,
    anchored: Number(anchors.some((anchor) => anchor !== 'address')),
    sameAddress: Number(anchors.includes('address')),
    evidence: Number(evidence.length > 0),
    strongEvidence: Number(evidence.some(({ weak }) => !weak)),
    sameIcon: Number(!hasWords(titleOf(target)) && evidence.length > 0),
    position,
    size,
    aligned: Number(neighbours !== undefined),
    heir: Number(isHeir(judged)),
    heirInPlace: isHeir(judged) ? (neighbours ?? 0) : 0,
    neighbours: neighbours ?? 0,
  };
}

/** The odds that a candidate is the recorded element, against that element being gone. */
export function oddsOf(judged: Judged): number {
  const features = featuresOf(judged);
  const names = Object.keys(FITTED) as (keyof Features)[];
  return Math.exp(names.reduce((sum, name) => sum + FITTED[name] * features[name], 0));
}

/** The candidates that nothing speaks against, likeliest first. Those that hold each other are one control. */
export function controlsAmong(judged: Judged[]): [Judged, ...Judged[]][] {
  const controls: [Judged, ...Judged[]][] = [];
  for (const next of judged.filter(({ veto, obstacle }) => !veto && !obstacle)) {
    const control = controls.find(([first]) => areNested(first.candidate, next.candidate));
    if (control) control.push(next);
    else controls.push([next]);
  }
  return controls;
}

/** The probability that the recorded element is this candidate, rather than another or none. */
export function confidenceIn(chosen: Judged, judged: Judged[]): number {
  const controls = controlsAmong(judged);
  const [own, others] = [true, false].map((isOwn) =>
    controls.filter((layers) => layers.includes(chosen) === isOwn).map((layers) => Math.max(...layers.map(oddsOf))),
  );
  const odds = own?.[0] ?? oddsOf(chosen);
  return odds / (others ?? []).reduce((sum, other) => sum + other, 1 + odds);
}

/** Among controls that the record nearly all knows, the same name is no coincidence, however much else has changed. */
export function isSureEnough({ target, sameName, record, question }: Judged, confidence: number): boolean {
  if (confidence >= CONFIDENCE.heal || !sameName || target.kind === 'content') return confidence >= CONFIDENCE.heal;
  const known = new Set([titleOf(target), ...record.known].map(squash));
  const peers = question.candidates.filter(
    (other) => other.kind !== 'content' && other.host === 0 && other.visible && isField(other) === isField(target),
  );
  return new Set(peers.map((peer) => squash(titleOf(peer))).filter((name) => !known.has(name))).size <= FEW_NEWCOMERS;
}
