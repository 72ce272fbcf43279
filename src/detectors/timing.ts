import { activityOf } from '../driver/activity.js';
import { statusOf } from '../driver/questions.js';
import { type Applied, type Detection, type Detector, frameOf, type Situation, wouldPass } from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { now, pause, until } from '../engine/pause.js';
import { busyness } from '../engine/settling.js';
import { plural } from '../portable/text.js';
import type { Reason } from '../reasons/reason.js';
import { asksForMore } from './apps-job.js';

const GAP_MS = 400; // One request often starts the next, so only a gap this long means finished.
const RESERVE = { ms: 2000, share: 0.25 }; // The smaller of these is kept out of the budget, for the remedies after a wait.
const POLL_MS = 100; // Each look rehearses the step, so they must not crowd the page.
const SUGGESTED = { times: 1.25, roundedTo: 1000 }; // A timeout with room to spare, as a person would write it.
const BACKOFF_MS = [250, 750, 2000]; // Three tries, over the time that a development server needs to restart.

/** The page is provably still working, or a navigation met a passing network fault. */
export const timing: Detector = {
  class: 'timing',
  async detect(situation) {
    const { step, failure, driver, record } = situation;
    if (step.mode === 'navigate') return failure.type === 'network' ? networkFault(situation) : undefined;
    if (failure.type !== 'timeout' && failure.type !== 'stalled') return undefined;
    const busy = await busynessNow(situation);
    if (!busy) return undefined;
    const problem = `The page was still working after ${Math.round(situation.clock.elapsed())} ms: ${busy}.`;
    const said = { problem, sharedCause: `The page was still working: ${busy}.` };
    const withhold = (why: Reason): Detection => ({ ...said, remedies: [], withheld: { remedy: 'wait', why } });
    if (situation.timeoutIsRequired) return withhold({ key: 'timeout-required' });
    const broken = await pageProblem(driver, record);
    if (broken && (broken.fatal || activityOf(driver).pending.length === 0)) return withhold(broken.reason);
    const tooMany = asksForMore(situation);
    if (tooMany) return withhold(tooMany);
    const apply = (): Promise<Applied> => waitLonger(situation, busy);
    const wait = { name: 'wait', plan: 'wait until it has finished', waits: true, apply };
    return { ...said, remedies: [wait], appIsDown: step.mode !== 'absence' };
  },
};

const busynessNow = async (situation: Situation): Promise<string | undefined> =>
  busyness(situation.driver, situation.record, await statusOf(situation.driver, frameOf(situation)));

async function waitLonger(situation: Situation, busy: string): Promise<Applied> {
  const reserve = Math.min(RESERVE.ms, RESERVE.share * situation.clock.budgetLeft());
  let lastRequest = Number.NEGATIVE_INFINITY;
  for (let lastBusy = now(); situation.clock.budgetLeft() > reserve; await pause(POLL_MS)) {
    const tooMany = asksForMore(situation);
    if (tooMany) return { worked: false, why: tooMany };
    if (situation.step.isDone() || (await wouldPass(situation))) {
      const took = Math.round(situation.clock.elapsed());
      const ms = Math.ceil((took * SUGGESTED.times) / SUGGESTED.roundedTo) * SUGGESTED.roundedTo;
      return {
        worked: true,
        did: `Waited ${took} ms in all, because ${busy}. A timeout of ${ms} ms would have sufficed.`,
        suggestion: { kind: 'timeout', ms },
      };
    }
    // A request shows that work is being done. A spinner alone, after the whole budget, is probably stuck.
    if (busyness(situation.driver, situation.record)) lastRequest = now();
    if (situation.clock.elapsed() > situation.test.settings.stepBudget && now() - lastRequest >= GAP_MS) break;
    if (await busynessNow(situation)) lastBusy = now();
    else if (now() - lastBusy >= GAP_MS) return { worked: false, why: { key: 'still-fails' }, moot: true };
  }
  return { worked: false, why: { key: 'unfinished', ms: Math.round(situation.clock.elapsed()) } };
}

function networkFault(situation: Situation): Detection {
  const { failure, step, driver } = situation;
  const apply = async (): Promise<Applied> => {
    for (const [index, delay] of BACKOFF_MS.entries()) {
      if (situation.clock.budgetLeft() < delay) break;
      await pause(delay);
      // The browser's error page may still be on its way, and its arrival would interrupt the next navigation.
      await until(situation.clock.budgetLeft(), () => driver.waitFor(':root', 'attached', 0));
      const outcome = await step.perform('', undefined);
      const did = `Navigated again, ${plural(index + 1, 'time')}, after ${failure.message}`;
      if (outcome.ok) return { worked: true, did, outcome };
      if (outcome.type !== 'network') break;
    }
    return { worked: false, why: { key: 'failed-again' } };
  };
  return {
    problem: `The navigation failed with ${failure.message}`,
    remedies: [{ name: 'navigate-again', plan: 'navigate again after a pause', waits: true, apply }],
    appIsDown: true,
  };
}
