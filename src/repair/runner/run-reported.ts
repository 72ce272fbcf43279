import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  RUN_VARIABLE,
  type RunRequest,
  readReports,
  requestPathIn,
  type TestReport,
  together,
} from '../../events/test-report.js';
import { type RunOptions, runProcess, type Script, type Selection } from './run-process.js';
import { progressLine, type TriedTest } from './step-reporter.js';

/** Runs a runner whose processes leave their reports in a folder. Only the tests in `files` run, or with none all. */
export async function runReported(
  { args, files, env, ...script }: Script & { args: string[]; files: string[]; env: NodeJS.ProcessEnv },
  options: RunOptions,
): Promise<{ tests: TriedTest[]; output: string }> {
  const { isBrief, onOutput } = options;
  // The folder is this command's, so the last run's report and the memory stay as they are.
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-run-'));
  try {
    writeFileSync(requestPathIn(folder), JSON.stringify({ files } satisfies RunRequest));
    const shown = { ...options, onOutput: isBrief ? undefined : onOutput };
    const output = await runProcess(script, args, { ...env, [RUN_VARIABLE]: folder }, shown);
    const reports = new Map<string, TestReport>();
    for await (const report of readReports(folder))
      reports.set(report.test.id, together(reports.get(report.test.id), report));
    return { tests: [...reports.values()].map(toTried), output };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A brief run prints one line for each test, once it has ended. */
export function showProgress(tests: TriedTest[], { isBrief, onOutput }: RunOptions): void {
  for (const [index, test] of isBrief ? tests.entries() : [])
    onOutput?.(`${progressLine(test, index + 1, tests.length)}\n`);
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

/** The files of a selection, as the runner's processes name them. */
export const pathsOf = (files: Selection['files'], root: string): string[] =>
  [...new Set(files.map(({ file }) => file))].map((file) => resolve(realpathSync(root), file));
