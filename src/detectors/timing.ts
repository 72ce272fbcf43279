import { busyness } from '../engine/busyness.js';
import type { Applied, Detection, Detector } from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { now, pause, until } from '../engine/pause.js';
import { frameOf, type Situation, wouldPass } from '../engine/situation.js';
import { plural } from '../portable/plural.js';

/** One request often starts the next, so the page counts as finished only after a gap this long. */
const GAP_MS = 400;
/** What is left of the budget for the remedies after this one. */
const RESERVE_MS = 2000;
const BACKOFF_MS = [250, 750, 2000];

/** The page is provably still working, or a navigation met a passing network fault. */
export const timing: Detector = {
  class: 'timing',
  async detect(situation) {
    const { step, failure, driver, record } = situation;
    if (step.mode === 'navigate') return failure.type === 'network' ? networkFault(situation) : undefined;
    if (failure.type !== 'timeout' && failure.type !== 'stalled') return undefined;
    const busy = await busynessNow(situation);
    if (!busy) return undefined;
    const problem = `The page was still working after ${Math.round(situation.elapsed())} ms: ${busy}.`;
    const withhold = (why: string): Detection => ({ problem, remedies: [], withheld: { remedy: 'wait', why } });
    if (situation.timeoutIsRequired) return withhold('a timeout that is written on an assertion is a requirement');
    if (step.mode === 'absence') return withhold('a check for absence is never healed');
    const broken = await pageProblem(driver, record);
    if (broken && (broken.fatal || driver.activity().pending.length === 0)) return withhold(broken.says);
    const wait = {
      name: 'wait',
      plan: 'wait until it has finished',
      waits: true,
      apply: () => waitLonger(situation, busy),
    };
    return { problem, remedies: [wait], appIsDown: true };
  },
};

const busynessNow = async (situation: Situation): Promise<string | undefined> =>
  busyness(situation.driver, situation.record, await situation.driver.probeFrame(frameOf(situation), 'status'));

async function waitLonger(situation: Situation, busy: string): Promise<Applied> {
  const reserve = Math.min(RESERVE_MS, situation.timeLeft() / 4);
  for (let lastBusy = now(); situation.timeLeft() > reserve; await pause(100)) {
    if (situation.step.isDone() || (await wouldPass(situation))) {
      const took = Math.round(situation.elapsed());
      const ms = Math.ceil((took * 1.25) / 1000) * 1000;
      return {
        worked: true,
        did: `Waited ${took} ms in all, because ${busy}. A timeout of ${ms} ms would have sufficed.`,
        suggestion: { kind: 'timeout', ms },
      };
    }
    if (await busynessNow(situation)) lastBusy = now();
    else if (now() - lastBusy >= GAP_MS)
      return { worked: false, why: 'the page finished, and the step still fails', moot: true };
  }
  return { worked: false, why: `it had not finished after ${Math.round(situation.elapsed())} ms either` };
}

function networkFault(situation: Situation): Detection {
  const { failure, step, driver } = situation;
  const apply = async (): Promise<Applied> => {
    for (const [index, delay] of BACKOFF_MS.entries()) {
      if (situation.timeLeft() < delay) break;
      await pause(delay);
      // The browser's error page may still be on its way, and its arrival would interrupt the next navigation.
      const wait = { round: 0, handlersMs: Math.max(1, situation.timeLeft()) };
      await until(situation.timeLeft(), () => driver.waitFor(':root', 'attached', wait));
      const outcome = await step.perform('', undefined);
      if (outcome.ok)
        return {
          worked: true,
          did: `Navigated again, ${plural(index + 1, 'time')}, after ${failure.message}`,
          outcome,
        };
      if (outcome.type !== 'network') break;
    }
    return { worked: false, why: 'it failed again after a pause' };
  };
  return {
    problem: `The navigation failed with ${failure.message}`,
    remedies: [{ name: 'navigate-again', plan: 'navigate again after a pause', waits: true, apply }],
    appIsDown: true,
  };
}
