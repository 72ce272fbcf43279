import type { ReasonKey } from '../../reasons/reason.js';
import { subjectOf, textsOf } from '../../selector/locator.js';
import { confidenceIn, controlsAmong } from '../confidence.js';
import { doubtOf } from '../doubts/index.js';
import { reworded } from '../doubts/reworded.js';
import type { ElementRecord, SeenElement } from '../element-record.js';
import { areNested, isField, titleOf } from '../element-record.js';
import { hasWords, isHeir } from '../evidence/pairing.js';
import { unitHolds } from '../holds.js';
import type { Judged } from '../judge.js';
import { rankFor } from '../match-element.js';
import { matchList } from '../match-list.js';
import type { Question } from '../question.js';
import { rightLayer } from '../right-layer.js';
import { spoiltOriginal, standsInForOneNotAsAsked } from '../spoilt-original.js';
import { namesSameAction } from '../text/meaning.js';
import { without, wordsOf } from '../text/words.js';
import { AGREEMENT, GUESS, PROMISE, UNMOVED } from '../thresholds.js';
import type { Proposal } from '../verdict.js';
import { rounded } from '../verdict.js';
import { isContested } from '../vetoes/known-rival.js';
import { nearTheBest } from './near-the-best.js';

/** The candidates that nothing speaks against and something speaks for, however little. The run's own `proposal` leads. */
export function guessByRecord(record: ElementRecord, question: Question, proposal: Proposal | undefined): Proposal[] {
  const judged = rankFor(record, question);
  const isSpoilt = spoiltOriginal(judged) !== undefined;
  const proposed = judged.find(({ candidate }) => candidate === proposal?.elements[0]);
  const lead = proposal && proposed && hasSomething(proposed) ? [proposal] : [];
  const guesses = controlsAmong(isSpoilt ? [] : judged.filter((next) => !standsInForOneNotAsAsked(next, judged)))
    .flatMap((layers) => rightLayer(layers.filter(hasSomething)) ?? [])
    .map((guess) => ({ guess, promise: promiseOf(guess) }));
  const isOther = ({ candidate }: Judged): boolean =>
    !lead.some(({ elements: [first] }) => first && (first === candidate || areNested(first, candidate)));
  const others = nearTheBest(guesses).flatMap(({ guess }) => (isOther(guess) ? toProposal(guess, judged) : []));
  return [...lead, ...others];
}

const toProposal = (guess: Judged, judged: Judged[]): Proposal => ({
  elements: [guess.candidate],
  evidence: guess.evidence,
  confidence: rounded(confidenceIn(guess, judged)),
  why: doubtOf(guess) ?? { doubt: 'evidence', key: guess.evidence.length > 0 ? 'too-unlike' : 'no-evidence' },
});

/** A list whose items have some evidence, though too little for a heal. */
export function guessListByRecord(record: ElementRecord, question: Question): Proposal[] {
  const verdict = matchList(
    record,
    question,
    (next, judged) => !next.veto && next.evidence.length > 0 && !standsInForOneNotAsAsked(next, judged),
  );
  if (!verdict.matched) return verdict.proposal ? [verdict.proposal] : [];
  const { elements, evidence, confidence } = verdict;
  return [{ elements, evidence, confidence, why: { doubt: 'evidence', key: 'too-unlike' } }];
}

/** A place alone would have an action go to whatever has come to stand there, such as the next option of a list. */
function hasSomething(judged: Judged): boolean {
  const { target, candidate, evidence, likeness, neighbours = 0, question } = judged;
  const [before, now] = [wordingOf(target), wordingOf(candidate)];
  const saysAlike =
    judged.sameName ||
    keptShare(before, now) >= AGREEMENT.half ||
    keptShare(now, before) === 1 ||
    namesSameAction(before, now);
  const { units } = question;
  // Only its scope was stale, and the text in that scope says whose it is.
  const isAsAsked =
    units.slice(subjectOf(units)).every((unit) => unitHolds(unit, candidate)) && units.flatMap(textsOf).length > 0;
  if (evidence.length > 0)
    return saysAlike || isAsAsked || !reworded(judged) || evidence.some(({ key }) => OF_IDENTITY.includes(key));
  if (candidate.host > 0 || (isContested(judged) && !namesSameAction(before, now))) return false;
  // Any element at all would pass a check that it is there, and a wrapper holds the text of its neighbours.
  if (question.purpose.asserts || question.purpose.readsText || candidate.kind !== target.kind) return false;
  const isNear = neighbours >= GUESS.neighbours || (target.context.dialog !== '' && candidate.context.dialog !== '');
  if (isField(target)) return candidate.tag === target.tag && (hasWords(before) && hasWords(now) ? saysAlike : isNear);
  if (hasWords(before)) return isNear && saysAlike;
  return neighbours >= UNMOVED && !hasWords(now) && likeness.score >= AGREEMENT.mostly;
}

const wordingOf = (element: SeenElement): string => titleOf(element) || (isField(element) ? element.label : '');

/** Evidence that shows which element it is, whatever it says now. */
const OF_IDENTITY: ReasonKey[] = ['same-anchor', 'only-submit', 'same-options', 'same-icon', 'renamed'];

/** How many of the old words the new ones still have, from 0 to 1. */
function keptShare(before: string, now: string): number {
  const words = wordsOf(before);
  return words.length === 0 ? 0 : 1 - without(words, wordsOf(now)).length / words.length;
}

function promiseOf(judged: Judged): number {
  const { target, candidate, likeness, evidence, neighbours = 0 } = judged;
  const [before, now] = [titleOf(target), titleOf(candidate)];
  return (
    likeness.score +
    PROMISE.neighbours * neighbours +
    PROMISE.words * keptShare(before, now) +
    PROMISE.sameAction * Number(namesSameAction(before, now)) +
    PROMISE.heir * Number(isHeir(judged)) +
    PROMISE.evidence * Number(evidence.length > 0)
  );
}
