import { inspect } from 'node:util';
import type { TestClock } from '../engine/step.js';
import { parseStack } from '../worker/stack.js';
import { isUsers } from './call-site.js';
import { idOf, reportTest, titlePathOf } from './report-test.js';
import { RunningTest } from './running-test.js';

export interface StartedTest {
  /** Only a test that passed keeps its records and has its heals patched. */
  end(result: { passed: boolean }): Promise<void>;
}

/** The runner's own timeout is out of reach. */
const NO_CLOCK: TestClock = { left: () => Number.POSITIVE_INFINITY, extend() {} };

/** How often each test has been started in this process. */
const starts = new Map<string, number>();

/**
 * Marks the start of a test under a runner other than Mocha. Its steps are those up to `end`, so a process must run one
 * test at a time. `file` is by default the one that calls this.
 */
export function startTest(title: string, file?: string): StartedTest {
  if (typeof title !== 'string' || title === '')
    throw new TypeError(
      `playwright-heal: startTest() takes the test's title, but was given ${inspect(title, { depth: -1 })}.`,
    );
  const earlier = RunningTest.marked;
  if (earlier && !earlier.hasEnded)
    throw new Error(
      `playwright-heal: "${title}" starts before the last test has ended. Call end(), and run one test at a time in each process.`,
    );
  const test = { titles: [title], file: file ?? parseStack(new Error().stack).find(isUsers)?.file };
  const id = idOf(test);
  const retry = starts.get(id) ?? 0;
  starts.set(id, retry + 1);
  const running = new RunningTest({ id, titlePath: titlePathOf(test), clock: NO_CLOCK, typed: [] });
  RunningTest.marked = running;
  return {
    async end(result) {
      if (running.hasEnded) return;
      const passed = result?.passed;
      if (passed !== true) await running.explain('');
      running.end();
      reportTest(test, { outcome: passed === true ? 'passed' : 'failed', retry }, [running]);
      if (typeof passed !== 'boolean')
        throw new TypeError('playwright-heal: end() takes { passed: true } or { passed: false }.');
    },
  };
}
