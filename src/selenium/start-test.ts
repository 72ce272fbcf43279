import { inspect } from 'node:util';
import { RunNotes } from '../events/run-notes.js';
import { RUN_VARIABLE } from '../events/test-report.js';
import { isUsers } from '../webdriver/call-site.js';
import { endMarked, markTest } from '../webdriver/marked-test.js';
import { reportTest, titlePathOf } from '../webdriver/report-test.js';
import { RunningTest } from '../webdriver/running-test.js';
import { parseStack } from '../worker/stack.js';
import { DuplicateTitles } from './duplicate-titles.js';

export interface StartedTest {
  /**
   * Only a test that passed keeps its records and has its heals patched. It rejects if a heal is taken back, since the
   * test's last action has not had its recorded effect.
   */
  end(result: { passed: boolean }): Promise<void>;
}

const duplicateTitles = new DuplicateTitles();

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
  const given = { titles: [title], file: file ?? parseStack(new Error().stack).find(isUsers)?.file };
  const folder = process.env[RUN_VARIABLE];
  const turn = duplicateTitles.next(given, folder ? new RunNotes(folder) : undefined);
  const { test, retry } = turn;
  // No records are stored for an unclear test, so under this name it finds none that are another's.
  const titlePath = [...titlePathOf(test), ...(turn.isUnclear ? ['unclear'] : [])];
  const running = markTest(test, { titlePath, isRetry: retry > 0 });
  return {
    async end(result) {
      if (running.hasEnded) return;
      const passed = result?.passed;
      const error = await endMarked(running, passed === true);
      turn.hasFailed = passed !== true || error !== undefined;
      reportTest(test, { outcome: turn.hasFailed ? 'failed' : 'passed', retry }, [running]);
      if (error) throw error;
      if (typeof passed !== 'boolean')
        throw new TypeError('playwright-heal: end() takes { passed: true } or { passed: false }.');
    },
  };
}
