import { cannotAct } from '../cannot-act.js';
import type { ElementRecord, SeenElement } from '../element-record.js';
import { type Pair, pairOf } from '../pair.js';
import { isInScope, type Question } from '../question.js';
import { type Features, featuresOf, OF_PLACE } from './features.js';
import { WEIGHTS } from './weights.js';

const SHORTLIST = 40; // Candidates that are looked at closely, from the top.
const CANNOT_ACT = 5; // Log-odds. What cannot take the action is only worth naming in a refusal, and must not crowd the list.

export interface Ranked extends Pair {
  /** The log-odds that it is the recorded element, against that element being gone. */
  score: number;
  /** The same, without what is only due to its place. */
  identity: number;
}

export const orderOf = (ranked: Ranked): number => ranked.score - (cannotAct(ranked) ? CANNOT_ACT : 0);

/** The likeliest elements within the locator's scope, best first. */
export function rank(record: ElementRecord, question: Question, target: SeenElement): Ranked[] {
  const bestFirst = (all: Ranked[]): Ranked[] =>
    all
      .map((ranked) => ({ ranked, order: orderOf(ranked) }))
      .sort((a, b) => b.order - a.order)
      .map(({ ranked }) => ranked);
  const inScope = question.candidates.filter((candidate) => isInScope(candidate, question));
  const shortlist = bestFirst(
    inScope.map((candidate) => scored(pairOf(record, question, target, candidate, true))),
  ).slice(0, SHORTLIST);
  return bestFirst(shortlist.map(({ candidate }) => scored(pairOf(record, question, target, candidate))));
}

const NAMES = Object.keys(WEIGHTS) as (keyof Features)[];

export function scored(pair: Pair): Ranked {
  const features = featuresOf(pair);
  const sumOf = (names: readonly (keyof Features)[]): number =>
    names.reduce((sum, name) => sum + WEIGHTS[name] * features[name], 0);
  const score = sumOf(NAMES);
  return Object.assign(pair, { score, identity: score - sumOf(OF_PLACE) });
}
