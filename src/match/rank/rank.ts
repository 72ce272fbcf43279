import { cannotAct } from '../cannot-act.js';
import type { ElementRecord, SeenElement } from '../element-record.js';
import { type Pair, pairOf } from '../pair.js';
import { isInScope, type Question } from '../question.js';
import { type Features, featuresOf, OF_PLACE, roughLikeness } from './features.js';
import { WEIGHTS } from './weights.js';

const MOST_SCORED = 400; // Candidates that are scored, on a page that has more.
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
  const inScope = question.candidates.filter((candidate) => isInScope(candidate, question));
  const scoredQuickly = likeliestOf(inScope, target, question).map((candidate) =>
    scored(pairOf(record, question, target, candidate, true)),
  );
  const shortlist = bestOf(scoredQuickly, SHORTLIST, orderOf);
  return bestOf(
    shortlist.map(({ candidate }) => scored(pairOf(record, question, target, candidate))),
    SHORTLIST,
    orderOf,
  );
}

/** They stay in the page's order, which settles equal scores. */
function likeliestOf(candidates: SeenElement[], target: SeenElement, question: Question): SeenElement[] {
  if (candidates.length <= MOST_SCORED) return candidates;
  const likely = new Set(bestOf(candidates, MOST_SCORED, (candidate) => roughLikeness(target, candidate, question)));
  return candidates.filter((candidate) => likely.has(candidate));
}

const bestOf = <Item>(items: Item[], most: number, worthOf: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, worth: worthOf(item) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, most)
    .map(({ item }) => item);

const NAMES = Object.keys(WEIGHTS) as (keyof Features)[];

export function scored(pair: Pair): Ranked {
  const features = featuresOf(pair);
  const sumOf = (names: readonly (keyof Features)[]): number =>
    names.reduce((sum, name) => sum + WEIGHTS[name] * features[name], 0);
  const score = sumOf(NAMES);
  return Object.assign(pair, { score, identity: score - sumOf(OF_PLACE) });
}
