import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { escapePattern } from '../portable/text.js';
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
}

export interface Selection {
  filters: string[];
  projects: string[];
  /** One that writes JSON to the file in `PLAYWRIGHT_JSON_OUTPUT_FILE`. */
  reporter: string;
}

/** Runs tests with healing off, and gives what the reporter wrote. */
export async function runPlaywright<Report>(selection: Selection, options: RunOptions): Promise<Report> {
  const { root, config = root, playwrightArgs = [], signal, onOutput } = options;
  const { filters, projects, reporter } = selection;
  const chosen = projects.includes('') ? [] : projects.map((project) => `--project=${project}`);
  const args = [...new Set(filters), `--config=${config}`, ...new Set(chosen), ...playwrightArgs];
  if (signal?.aborted) throw new ExplainedError(INTERRUPTED);
  const cli = playwrightCli(root);
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-verify-'));
  const reportFile = join(scratch, 'report.json');
  // Naming the reporters drops ours, so the report that is being verified stays as it is.
  const child = spawn(process.execPath, [cli, 'test', ...args, `--reporter=list,${reporter}`, '--max-failures=0'], {
    cwd: root,
    env: { ...process.env, HEAL_MODE: 'off', PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile },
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
    if (existsSync(reportFile)) return JSON.parse(readFileSync(reportFile, 'utf8'));
    throw new ExplainedError(
      `Playwright could not run the tests. No unproven edit is left in the sources.\n\n${tail.trim()}`,
    );
  } finally {
    signal?.removeEventListener('abort', stop);
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Playwright takes a file filter as a regular expression, and matches forward slashes on every system. */
export const fileFilter = (root: string, file: string): string =>
  `${escapePattern(resolve(root, file).replaceAll('\\', '/'))}$`;

function playwrightCli(root: string): string {
  const cli = unlessThrown(() => createRequire(join(root, 'package.json')).resolve('@playwright/test/cli'));
  if (!cli) throw new ExplainedError(`@playwright/test is not installed for ${root}.`);
  return cli;
}
