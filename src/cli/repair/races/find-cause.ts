import type { Arrival, Experiment, Hold } from '../../../events/experiment.js';
import type { AnswerOrder, StepTimes } from '../../../events/step-times.js';
import { NEVER } from '../../../races/answer-order.js';
import { findGivenUp, findRaces, type Race } from '../../../races/find-races.js';

const MOST_ROUNDS = 8; // Of holding more steps back. Each gets past at least one race.

type Delay = Omit<Experiment, 'holds'>;

const NO_DELAY: Delay = { delayed: [], spareMs: 0 };
const AS_WRITTEN: Experiment = { ...NO_DELAY, holds: [] };

/** What came of an experiment. */
export interface Observation {
  hasPassed: boolean;
  times: StepTimes;
  arrivals: Record<string, Arrival[]>;
  /** The diagnosis, if the app has shown a fault. */
  fault?: string | undefined;
}

export type Cause =
  | { is: 'none' }
  /** The app itself fails on a slow answer. */
  | { is: 'bug'; reason: string }
  /** It fails, and nothing shows why. */
  | { is: 'unclear' }
  /** It fails as it is written, by no race, and `repair`'s own waits have hidden that. */
  | { is: 'hidden' }
  /** It passes with these steps held back, in the run `seen`, and fails without any one of them. */
  | { is: 'races'; races: Race[]; seen: Observation; delay: Delay };

/** Asks for one run after another, and is given what came of each. */
export type ExperimentPlan<Result> = Generator<Experiment, Result, Observation>;

/** For a test that passes: delays every response, and if it then fails, finds the responses that matter. */
export function* provoke(order: AnswerOrder, plainMs: number): ExperimentPlan<Cause> {
  const delay = { delayed: 'all' as const, spareMs: plainMs };
  const first = yield { ...delay, holds: [] };
  if (first.hasPassed) return { is: 'none' };
  const reason = faultIn(order, first);
  if (reason) return faultIn(order, yield { ...delay, holds: [] }) ? { is: 'bug', reason } : { is: 'unclear' };
  if (findRaces(order, first.times)[0]?.tie === 'shown') return yield* findCause(order, first, () => delay);
  // A check that has only run out of time passes once the answers come as soon as it waits.
  const brisk = { ...delay, spareMs: 0 };
  const second = yield { ...brisk, holds: [] };
  return second.hasPassed ? { is: 'none' } : yield* findCause(order, second, () => brisk);
}

/** For a test that has failed. Only the suspects are delayed, so that waiting for one does not pass for waiting for another. */
export function* explainFailure(order: AnswerOrder, failed: Observation): ExperimentPlan<Cause> {
  const [first] = findRaces(order, failed.times);
  if (first?.isLateWait) return { is: 'races', races: [first], seen: failed, delay: NO_DELAY };
  const delayFor = (races: Race[]): Delay => ({ delayed: races.map(({ request }) => request.line), spareMs: 0 });
  const cause = yield* findCause(order, failed, delayFor);
  // A server that is slow every time is delay enough, and more would make a sound wait run out of time.
  return cause.is === 'races' && !(yield AS_WRITTEN).hasPassed ? { ...cause, delay: NO_DELAY } : cause;
}

/** For a test that may have passed only because `repair` waited between two of its actions. */
export function* explainIfFailing(
  order: AnswerOrder,
  otherwise: ExperimentPlan<Cause> | undefined,
): ExperimentPlan<Cause> {
  const run = yield AS_WRITTEN;
  if (run.hasPassed) return otherwise ? yield* otherwise : { is: 'none' };
  const cause = yield* explainFailure(order, run);
  return cause.is === 'unclear' ? { is: 'hidden' } : cause;
}

function* findCause(
  order: AnswerOrder,
  failed: Observation,
  delayFor: (suspects: Race[]) => Delay,
): ExperimentPlan<Cause> {
  const suspects: Race[] = [];
  let seen = failed;
  for (let round = 0; !seen.hasPassed; round++) {
    const isNew = (race: Race): boolean => !race.isLateWait && !suspects.some((known) => isSame(known, race));
    const fresh = findRaces(order, seen.times).filter(isNew);
    const tied = fresh.filter(({ tie }) => tie !== 'far');
    const more = tied.length > 0 || delayFor(suspects).delayed !== 'all' ? tied : fresh;
    if (more.length === 0 || round === MOST_ROUNDS) return { is: 'unclear' };
    suspects.push(...more);
    seen = yield { ...delayFor(suspects), holds: suspects.map(toHold) };
  }
  const delay = delayFor(suspects);

  function* passesWith(races: Race[]): ExperimentPlan<boolean> {
    const next = yield { ...delay, holds: races.map(toHold) };
    if (next.hasPassed) seen = next;
    return next.hasPassed;
  }

  /** The fewest of the `doubted` with which it passes, found by halving. It passes with all of them. */
  function* neededAmong(doubted: Race[], kept: Race[], mayNeedNone: boolean): ExperimentPlan<Race[]> {
    if (mayNeedNone && (yield* passesWith(kept))) return [];
    if (doubted.length === 1) return doubted;
    const likelier = doubted.slice(0, doubted.length >> 1);
    const ofRest = yield* neededAmong(doubted.slice(likelier.length), [...kept, ...likelier], true);
    return [...(yield* neededAmong(likelier, [...kept, ...ofRest], ofRest.length > 0)), ...ofRest];
  }

  const races = yield* neededAmong(suspects, [], true);
  return races.length > 0 ? { is: 'races', races, seen, delay } : { is: 'unclear' };
}

function faultIn(order: AnswerOrder, { hasPassed, times, fault }: Observation): string | undefined {
  if (hasPassed) return undefined;
  const givenUp = findGivenUp(order, times);
  if (givenUp) return `The app gives up on ${givenUp.line} when its answer is slow, so no wait in the test can help.`;
  const wasAnswered = times.requests.every(({ id, answeredAt = NEVER }) => !order[id] || answeredAt < times.endedAt);
  const isAppsOwn = wasAnswered && findRaces(order, times).length === 0;
  return fault && isAppsOwn ? `The app fails when its answers are slow. ${fault}` : undefined;
}

export const toHold = ({ step, request }: Race): Hold => ({
  step: step.id,
  request: request.id,
});

const isSame = (a: Race, b: Race): boolean => a.step.id === b.step.id && a.request.id === b.request.id;
