import type { Runs } from '../effects/comparison.js';
import { type Effect, factsOf } from '../effects/effect.js';
import { type Departure, findDeparture } from '../effects/find-departure.js';
import { closingOf, type Exchange } from '../effects/observe.js';
import { isSameRequest } from '../effects/paths.js';
import { CHECK_MS, now, pause } from './pause.js';
import type { TestContext } from './step.js';

const PATIENCE_MS = 1500; // For an effect that is late, beyond the time that it had on the green run.
/** Before the test ends or leaves its page: for the answers that the green run did not wait for, and for what follows them. */
const LAST_WAIT_MS = { write: 3000, read: 500, after: 100 };

export interface EffectWait {
  /** The first action that is held to the baseline, and the first of those that may still leave it. */
  from: number;
  judged: number;
  /** The test is about to end, or to leave its page. */
  isLast: boolean;
}

/** Waits for what the latest action has yet to do, and gives the departure that stands then. */
export async function awaitEffects(
  test: TestContext,
  { from, judged, isLast }: EffectWait,
): Promise<Departure | undefined> {
  const { timeline, baseline, settings } = test;
  const began = now();
  let lastBusy = isLast ? began : Number.NEGATIVE_INFINITY;
  for (;;) {
    await timeline.look({ isWhole: true });
    const runs = baseline.runs();
    const departure = findDeparture(runs, from, judged);
    if (departure && !departure.mayPass) return departure;

    const latest = runs.run.at(-1);
    const before = latestEffectIn(runs);
    // A page that is between two documents cannot answer.
    const isUnseen = latest && before && !before.lacksPage && !closingOf(latest);
    const isAwaited = (exchange: Exchange): boolean =>
      wasAnswered(before, exchange) ||
      (departure !== undefined && latest?.exchanges.includes(exchange) === true) ||
      (isLast && now() - began < LAST_WAIT_MS[exchange.calls.some(({ isWrite }) => isWrite) ? 'write' : 'read']);
    const exchanges = runs.run.slice(from).flatMap((observed) => observed.exchanges);
    if (exchanges.some((exchange) => timeline.isUnderWay(exchange) && isAwaited(exchange))) lastBusy = now();
    const due = (latest?.action.passedAt ?? 0) + (before?.ms ?? 0);
    const end = departure || isUnseen ? Math.max(began, lastBusy, due) + PATIENCE_MS : lastBusy + LAST_WAIT_MS.after;
    if (now() >= Math.min(end, began + Math.max(settings.stepBudget, PATIENCE_MS))) return departure;
    timeline.noteDelay(now());
    await pause(CHECK_MS);
  }
}

const latestEffectIn = ({ baseline, places }: Runs): Effect | undefined => baseline[places.at(-1) ?? -1];

/** Whether the green run had the answer to this write before its next action. */
function wasAnswered(before: Effect | undefined, { calls }: Exchange): boolean {
  const answers = before ? factsOf(before, 'answer') : [];
  return answers.some(({ of = '', runs }) => !runs && calls.some(({ line }) => isSameRequest(of, line)));
}
