import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  RUN_VARIABLE,
  type RunRequest,
  readReports,
  requestPathIn,
  type TestReport,
  together,
} from '../events/test-report.js';
import { couldNotRun, type RunOptions, runProcess, type Selection } from './run-process.js';
import { progressLine, type TriedRun, type TriedTest } from './step-reporter.js';

/** Runs a Selenium suite, and tells what each test did. `filters` are files, and with none Mocha's own choice runs. */
export async function runMocha(
  { filters, env = { HEAL_MODE: 'off' } }: Selection,
  options: RunOptions,
): Promise<TriedRun> {
  const { root, config, runnerArgs = [], isBrief, onOutput } = options;
  const files = [...new Set(filters)].map((file) => resolve(realpathSync(root), file));
  const plugin = fileURLToPath(new URL('mocha.js', import.meta.url));
  const own = config && basename(config).startsWith('.mocharc') ? [`--config=${config}`] : [];
  // The folder is this command's, so the last run's report and the memory stay as they are.
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-run-'));
  try {
    writeFileSync(requestPathIn(folder), JSON.stringify({ files } satisfies RunRequest));
    const output = await runProcess(
      'mocha/bin/mocha.js',
      [...files, `--require=${plugin}`, ...own, ...runnerArgs, '--no-bail'],
      { ...env, [RUN_VARIABLE]: folder },
      { ...options, onOutput: isBrief ? undefined : onOutput },
    );
    const reports = new Map<string, TestReport>();
    for await (const report of readReports(folder))
      reports.set(report.test.id, together(reports.get(report.test.id), report));
    if (reports.size === 0 && options.limitMs === undefined) throw couldNotRun('Mocha', output);
    const tests = [...reports.values()].map(toTried);
    if (isBrief)
      for (const [index, test] of tests.entries()) onOutput?.(`${progressLine(test, index + 1, tests.length)}\n`);
    return { tests, errors: tests.length > 0 ? [] : [output] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function toTried({ test, outcome, error, batches }: TestReport): TriedTest {
  const errors = error === undefined ? [] : [error];
  return { ...test, outcome: outcome === 'skipped' ? 'other' : outcome, errors, steps: [], events: batches };
}
