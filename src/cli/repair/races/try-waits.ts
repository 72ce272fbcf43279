import type { Experiment } from '../../../events/experiment.js';
import { fitTogether } from '../../../patch/fit-together.js';
import type { Change } from '../../../patch/fix-plan.js';
import type { Sources } from '../../../patch/source/sources.js';
import { planWaits } from '../../../patch/waits/plan-waits.js';
import type { Race } from '../../../races/find-races.js';
import { type Cause, toHold } from './find-cause.js';

const MOST_TRIES = 6; // Edits for one race. Each costs a run.

export interface RaceFix {
  race: Race;
  change: Change;
}

/** A run with some edits. It is answered with whether the test passed. */
export interface Trial {
  experiment: Experiment;
  changes: Change[];
}

/**
 * Puts an edit in the place of one held step after another, under the delay with which the test fails, and with none.
 * Gives the edits once it passes with no step held.
 */
export function* tryWaits(
  { races, seen, delay }: Extract<Cause, { is: 'races' }>,
  sources: Sources,
): Generator<Trial, RaceFix[] | undefined, boolean> {
  const fixes: RaceFix[] = [];
  const inOrder = races.toSorted((a, b) => placeOf(a) - placeOf(b));
  function placeOf({ step }: Race): number {
    return seen.times.steps.findIndex(({ id }) => id === step.id);
  }
  for (const [index, race] of inOrder.entries()) {
    const taken = fixes.map(({ change }) => change);
    const experiment = { ...delay, holds: inOrder.slice(index + 1).map(toHold) };
    // A wait for what two responses bring together is one edit.
    if (taken.length > 0 && (yield { experiment, changes: taken })) continue;
    const needed = { ...race, times: seen.times, arrivals: seen.arrivals[race.step.id] ?? [] };
    const candidates = planWaits(needed, sources, taken).filter((change) => fitTogether([...taken, change]));
    const change = yield* firstThatPasses(candidates.slice(0, MOST_TRIES), taken, experiment);
    if (!change) return undefined;
    fixes.push({ race, change });
  }
  return fixes;
}

function* firstThatPasses(
  candidates: Change[],
  taken: Change[],
  experiment: Experiment,
): Generator<Trial, Change | undefined, boolean> {
  for (const change of candidates) {
    const changes = [...taken, change];
    if (!(yield { experiment, changes })) continue;
    // Under the delay a wait lasts long enough to stand in for any sleep that it has replaced.
    if (experiment.delayed.length === 0 || (yield { experiment: { ...experiment, delayed: [] }, changes }))
      return change;
  }
  return undefined;
}
