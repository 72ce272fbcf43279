import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { escapePattern } from '../portable/text.js';
import type { TestRef } from './fix-plan.js';
import { OUTPUT_TAIL } from './thresholds.js';

export interface RerunOptions {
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

/** The part of Playwright's JSON report that is read here. */
interface Suite {
  suites?: Suite[];
  specs?: Spec[];
}
interface Spec {
  title: string;
  file: string;
  line: number;
  tests: { projectName: string; status: string; results: { error?: { message?: string } }[] }[];
}
type Report = Suite & { config: { rootDir: string }; errors: { message?: string }[] };

/** Runs tests with healing off, and gives the reason for each that did not pass. */
export async function rerunTests(tests: TestRef[], options: RerunOptions): Promise<Map<TestRef, string>> {
  const { root, config = root, playwrightArgs = [] } = options;
  // Playwright takes a file filter as a regular expression, and matches forward slashes on every system.
  const pattern = (file: string): string => escapePattern(resolve(root, file).replaceAll('\\', '/'));
  const filters = new Set(tests.map(({ file, line }) => `${pattern(file)}$:${line}`));
  const projects = new Set(tests.map(({ project }) => `--project=${project}`));
  const chosen = projects.has('--project=') ? [] : projects;
  const report = await runPlaywright([...filters, `--config=${config}`, ...chosen, ...playwrightArgs], options);
  const specs = specsOf(report);
  const failures = new Map<TestRef, string>();
  for (const test of tests) {
    const atLine = specs.filter(
      ({ file, line }) => line === test.line && resolve(report.config.rootDir, file) === resolve(root, test.file),
    );
    // Tests made in a loop share a line; a title that is new in each run leaves only the line to go by.
    const named = atLine.filter(({ title }) => test.title === title || test.title.endsWith(` ${title}`));
    const runs = (named.length > 0 ? named : atLine)
      .flatMap((spec) => spec.tests)
      .filter(({ projectName }) => projectName === test.project);
    const failed = runs.find(({ status }) => status !== 'expected' && status !== 'flaky');
    if (runs.length > 0 && !failed) continue;
    const error = failed?.results.at(-1)?.error ?? report.errors[0];
    failures.set(test, stripVTControlCharacters(error?.message ?? 'it did not run').split('\n')[0] ?? '');
  }
  return failures;
}

function specsOf(suite: Suite): Spec[] {
  return [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
}

async function runPlaywright(args: string[], { root, signal, onOutput }: RerunOptions): Promise<Report> {
  const cli = playwrightCli(root);
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-verify-'));
  const reportFile = join(scratch, 'report.json');
  // Naming the reporters drops ours, so the report that is being verified stays as it is.
  const child = spawn(process.execPath, [cli, 'test', ...args, '--reporter=list,json', '--max-failures=0'], {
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
    if (signal?.aborted || code === 130) throw new ExplainedError('interrupted. The sources are as they were.');
    if (existsSync(reportFile)) return JSON.parse(readFileSync(reportFile, 'utf8'));
    throw new ExplainedError(`Playwright could not run the tests. The sources are as they were.\n\n${tail.trim()}`);
  } finally {
    signal?.removeEventListener('abort', stop);
    rmSync(scratch, { recursive: true, force: true });
  }
}

function playwrightCli(root: string): string {
  const cli = unlessThrown(() => createRequire(join(root, 'package.json')).resolve('@playwright/test/cli'));
  if (!cli) throw new ExplainedError(`@playwright/test is not installed for ${root}.`);
  return cli;
}
