import type { TestClock } from '../engine/step.js';
import { idOf, type Named, titlePathOf } from './report-test.js';
import { type Identity, RunningTest } from './running-test.js';

/** The runner's own timeout is out of reach. */
const NO_CLOCK: TestClock = { left: () => Number.POSITIVE_INFINITY, extend() {} };

/** Starts a test under a runner that only tells when one starts and ends. All steps from now on are its own. */
export function markTest(test: Named, identity: Partial<Identity> = {}): RunningTest {
  const usual = { id: idOf(test), titlePath: titlePathOf(test), clock: NO_CLOCK, isRetry: false, typed: [] };
  RunningTest.marked = new RunningTest({ ...usual, ...identity });
  return RunningTest.marked;
}

/** Ends such a test. For one that has passed, it gives the error that it must fail with after all, if there is one. */
export async function endMarked(running: RunningTest, hasPassed: boolean, error?: unknown): Promise<Error | undefined> {
  const late = hasPassed ? await running.afterPass() : undefined;
  if (!hasPassed || late) await running.explain(late ?? error);
  running.end();
  return late;
}
