import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { RUN_VARIABLE } from '../events/test-report.js';
import type { RunnerEnding } from '../reporter/webdriver-run.js';
import { onInterruption } from './on-interruption.js';

export type FinishRun = (ending: RunnerEnding) => Promise<void>;

/**
 * Begins a run in a runner's main process, whose workers inherit its folder. If that process ends early, the report is
 * still written. Gives `undefined` with healing off.
 */
export async function beginRun(root: string, options?: object): Promise<FinishRun | undefined> {
  const { WebDriverRun } = await import('../reporter/webdriver-run.js');
  const run = await WebDriverRun.begin(root, options);
  if (!run) return undefined;
  let isOver = false;
  process.env[RUN_VARIABLE] = run.start.folder;
  const stopGuarding = onInterruption(() => {
    const script = fileURLToPath(new URL('finish-interrupted.js', import.meta.url));
    spawnSync(process.execPath, [script, JSON.stringify(run.start)], { stdio: ['ignore', 'ignore', 'inherit'] });
    isOver = true;
  });
  return async (ending) => {
    if (isOver) return;
    isOver = true;
    stopGuarding();
    delete process.env[RUN_VARIABLE];
    await run.finish(ending);
  };
}
