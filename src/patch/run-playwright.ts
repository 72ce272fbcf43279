import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathFrom } from '../events/link.js';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { escapePattern } from '../portable/text.js';
import type { TriedRun } from './step-reporter.js';
import { PROGRESS_VARIABLE, RESULT_VARIABLE } from './step-reporter.js';
import { OUTPUT_TAIL } from './thresholds.js';

const INTERRUPTED = 'interrupted. No unproven edit is left in the sources.';

export interface RunOptions {
  root: string;
  /** The Playwright config, if it is not the default one in `root`. */
  config?: string | undefined;
  /** More arguments for `playwright test`. */
  playwrightArgs?: string[] | undefined;
  /** Stops the run. */
  signal?: AbortSignal | undefined;
  /** Gets what Playwright prints. */
  onOutput?(text: string): void;
  /** It prints one line for each test, and none of their errors. */
  isBrief?: boolean;
}

export interface Selection {
  filters: string[];
  projects: string[];
  /** By default healing is off. */
  env?: NodeJS.ProcessEnv;
}

/** Runs tests, and tells what each did. Its paths are relative to `root`. */
export async function runPlaywright(selection: Selection, options: RunOptions): Promise<TriedRun> {
  const { root, config = root, playwrightArgs = [], signal, onOutput, isBrief } = options;
  const { filters, projects, env = { HEAL_MODE: 'off' } } = selection;
  const chosen = projects.includes('') ? [] : projects.map((project) => `--project=${project}`);
  const args = [...new Set(filters), `--config=${config}`, ...new Set(chosen), ...playwrightArgs];
  if (signal?.aborted) throw new ExplainedError(INTERRUPTED);
  const cli = playwrightCli(root);
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-run-'));
  const reportFile = join(scratch, 'report.json');
  // Naming the reporters drops ours, so the last run's report and the memory stay as they are.
  const reporters = [...(isBrief ? [] : ['list']), fileURLToPath(new URL('step-reporter.js', import.meta.url))];
  const child = spawn(process.execPath, [cli, 'test', ...args, `--reporter=${reporters}`, '--max-failures=0'], {
    cwd: root,
    env: { ...process.env, ...env, [RESULT_VARIABLE]: reportFile, [PROGRESS_VARIABLE]: isBrief ? '1' : '' },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let tail = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      tail = (tail + text).slice(-OUTPUT_TAIL);
      onOutput?.(text);
    });
  }
  const stop = (): boolean => child.kill('SIGINT');
  signal?.addEventListener('abort', stop);
  try {
    const [code] = await once(child, 'close');
    if (signal?.aborted || code === 130) throw new ExplainedError(INTERRUPTED);
    if (existsSync(reportFile)) return withRelativePaths(JSON.parse(readFileSync(reportFile, 'utf8')), root);
    throw new ExplainedError(
      `Playwright could not run the tests. No unproven edit is left in the sources.\n\n${tail.trim()}`,
    );
  } finally {
    signal?.removeEventListener('abort', stop);
    rmSync(scratch, { recursive: true, force: true });
  }
}

function withRelativePaths({ tests, errors }: TriedRun, root: string): TriedRun {
  const real = realpathSync(root);
  const relative = <Item extends { file: string }>(item: Item): Item => ({ ...item, file: pathFrom(real, item.file) });
  return { errors, tests: tests.map((test) => ({ ...relative(test), steps: test.steps.map(relative) })) };
}

/** Playwright takes a file filter as a regular expression, and matches forward slashes on every system. */
export const fileFilter = (root: string, file: string): string =>
  `${escapePattern(resolve(root, file).replaceAll('\\', '/'))}$`;

function playwrightCli(root: string): string {
  const cli = unlessThrown(() => createRequire(join(root, 'package.json')).resolve('@playwright/test/cli'));
  if (!cli) throw new ExplainedError(`@playwright/test is not installed for ${root}.`);
  return cli;
}
