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
} from '../../events/test-report.js';
import { type RunOptions, runProcess, type Selection } from './run-process.js';
import { progressLine, type TriedRun, type TriedTest } from './step-reporter.js';

const ADVICE =
  'A Selenium suite is rerun with Mocha and its .mocharc. Give any other arguments after "--". Under another runner, use apply.';

/** Runs a Selenium suite, and tells what each test did. A file runs whole, since its tests mostly build on each other. */
export async function runMocha(
  { files: chosen, env = { HEAL_MODE: 'off' } }: Selection,
  options: RunOptions,
): Promise<TriedRun> {
  const { root, isBrief, onOutput, limitMs } = options;
  const files = [...new Set(chosen.map(({ file }) => file))].map((file) => resolve(realpathSync(root), file));
  const began = performance.now();
  // The suite's other files are loaded too, since one of them may open the browser in a root hook.
  let { tests, output } = await runOnce([], files, env, options);
  const missing = files.filter((file) => !tests.some((test) => resolve(realpathSync(root), test.file) === file));
  const left = limitMs === undefined ? undefined : limitMs - (performance.now() - began);
  if (missing.length > 0 && (left ?? 1) > 0) {
    // Those were named on the command line of the last run.
    const more = await runOnce(missing, missing, env, { ...options, limitMs: left });
    [tests, output] = [[...tests, ...more.tests], more.output];
  }
  const why = `${output}\n\n${ADVICE}`;
  for (const [index, test] of isBrief ? tests.entries() : [])
    onOutput?.(`${progressLine(test, index + 1, tests.length)}\n`);
  return { tests, errors: tests.length > 0 ? [] : [why] };
}

/** `added` are loaded besides the suite's own files. Of all, only the tests in `files` run. */
async function runOnce(
  added: string[],
  files: string[],
  env: NodeJS.ProcessEnv,
  options: RunOptions,
): Promise<{ tests: TriedTest[]; output: string }> {
  const { config, runnerArgs = [], isBrief, onOutput } = options;
  const plugin = fileURLToPath(new URL('mocha.js', import.meta.url));
  const own = config && basename(config).startsWith('.mocharc') ? [`--config=${config}`] : [];
  // The folder is this command's, so the last run's report and the memory stay as they are.
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-run-'));
  try {
    writeFileSync(requestPathIn(folder), JSON.stringify({ files } satisfies RunRequest));
    const output = await runProcess(
      { script: 'mocha/bin/mocha.js', advice: ADVICE },
      [...added, `--require=${plugin}`, ...own, ...runnerArgs, '--no-bail', '--exit'],
      { ...env, [RUN_VARIABLE]: folder },
      { ...options, onOutput: isBrief ? undefined : onOutput },
    );
    const reports = new Map<string, TestReport>();
    for await (const report of readReports(folder))
      reports.set(report.test.id, together(reports.get(report.test.id), report));
    return { tests: [...reports.values()].map(toTried), output };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function toTried({ test, outcome, error, batches }: TestReport): TriedTest {
  const errors = error === undefined ? [] : [error];
  return {
    ...test,
    entry: test.file,
    outcome: outcome === 'skipped' ? 'other' : outcome,
    errors,
    steps: [],
    events: batches,
  };
}
