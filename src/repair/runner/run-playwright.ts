import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathFrom } from '../../events/link.js';
import { escapePattern } from '../../portable/text.js';
import { couldNotRun, type RunOptions, runProcess, type Selection } from './run-process.js';
import type { TriedRun } from './step-reporter.js';
import { PROGRESS_VARIABLE, RESULT_VARIABLE } from './step-reporter.js';

/** Runs tests, and tells what each did. Its paths are relative to `root`. */
export async function runPlaywright(selection: Selection, { limitMs, ...options }: RunOptions): Promise<TriedRun> {
  const { root, config = root, runnerArgs = [], isBrief } = options;
  const { files, projects, env = { HEAL_MODE: 'off' } } = selection;
  const filters = files.map(({ file, line }) => `${fileFilter(root, file)}${line ? `:${line}` : ''}`);
  const chosen = projects.map((project) => `--project=${project}`);
  const limit = limitMs === undefined ? [] : [`--global-timeout=${limitMs}`];
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-run-'));
  // The traces of the user's last run stay, and so do the snapshots.
  const apart = [`--output=${join(scratch, 'output')}`, '--update-snapshots=none'];
  const args = [...new Set(filters), `--config=${config}`, ...new Set(chosen), ...runnerArgs, ...limit, ...apart];
  const reportFile = join(scratch, 'report.json');
  // Naming the reporters drops ours, so the last run's report and the memory stay as they are.
  const reporters = [...(isBrief ? [] : ['list']), fileURLToPath(new URL('step-reporter.js', import.meta.url))];
  try {
    const output = await runProcess(
      { script: '@playwright/test/cli' },
      ['test', ...args, `--reporter=${reporters}`, '--max-failures=0'],
      {
        ...env,
        PLAYWRIGHT_LAST_RUN_OUTPUT_FILE: undefined,
        [RESULT_VARIABLE]: reportFile,
        [PROGRESS_VARIABLE]: isBrief ? '1' : '',
      },
      options,
    );
    if (existsSync(reportFile)) return withRelativePaths(JSON.parse(readFileSync(reportFile, 'utf8')), root);
    throw couldNotRun('Playwright', output);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function withRelativePaths({ tests, errors }: TriedRun, root: string): TriedRun {
  const real = realpathSync(root);
  const relative = <Item extends { file: string }>(item: Item): Item => ({ ...item, file: pathFrom(real, item.file) });
  return {
    errors,
    tests: tests.map((test) => ({
      ...relative(test),
      entry: pathFrom(real, test.entry),
      steps: test.steps.map(relative),
    })),
  };
}

/** Playwright takes a file filter as a regular expression, and matches forward slashes on every system. */
export const fileFilter = (root: string, file: string): string =>
  `${escapePattern(resolve(root, file).replaceAll('\\', '/'))}$`;
