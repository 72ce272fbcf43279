import { address, download, popup, unseenPage } from './checks/destinations.js';
import { newFault, stoppedWrite } from './checks/faults.js';
import { nextScreen } from './checks/next-screen.js';
import { anyChange, entries, switches } from './checks/page-state.js';
import { answers, fields, reads, repeatedWrite, writes } from './checks/requests.js';
import { closedDialogs, dialogs, headings, notices } from './checks/shown.js';
import { type Check, Comparison, type Difference, type Runs } from './comparison.js';

/** Causes come before their symptoms. */
const CHECKS: Check[] = [
  ...[switches, writes, repeatedWrite, fields, answers, reads, address, popup, download, unseenPage],
  ...[dialogs, notices, closedDialogs, headings, nextScreen, entries, anyChange],
];

/** The first action of a run that has left its baseline. */
export interface Departure extends Difference {
  index: number;
}

/**
 * Judges the actions from `from` on, but for those before `judged`, which have kept to the baseline already. A page that
 * the test opens itself is judged only by its faults.
 */
export function findDeparture(runs: Runs, from: number, judged = 0): Departure | undefined {
  const { run, places } = runs;
  for (let index = Math.max(from, judged); index < run.length; index++) {
    const { name, isLoad } = run[index]?.action ?? {};
    // An action that the test repeats more often than on the green run may have its effect only the last time.
    const isRepeated = run[index + 1]?.action.name === name && places[index + 1] === undefined;
    const isCompared = places[index] !== undefined && !isLoad && !isRepeated;
    const difference =
      stoppedWrite(runs, index) ??
      newFault(runs, index, from) ??
      (isCompared ? compare(new Comparison(runs, index)) : undefined);
    if (difference) return { ...difference, index };
  }
  return undefined;
}

function compare(comparison: Comparison): Difference | undefined {
  for (const check of CHECKS) {
    const difference = check(comparison);
    if (difference) return difference;
  }
  return undefined;
}
