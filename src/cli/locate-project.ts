import { type ExecFileOptions, execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { resolveSettings } from '../config/resolve-settings.js';
import { ExplainedError } from '../portable/errors.js';
import type { TestRunner } from '../repair/runner/run-process.js';
import { PATHS_QUESTION } from '../reporter/read-configuration.js';
import { findSuite } from './find-suite.js';
import { configIn, foldersUp } from './folders.js';

export const STARTUP_MS = 60_000; // For a browser or a config to load on a slow machine.

export interface ProjectPaths {
  /** The Playwright config's folder, or that of a WebDriver suite. */
  root: string;
  runner: TestRunner;
  wdioConfig?: string | undefined;
  reportDir: string;
  memoryFile: string;
}

/** For `parseArgs`, and for a command's help. */
export const PROJECT_FLAGS = { config: { type: 'string', short: 'c' }, 'report-dir': { type: 'string' } } as const;
export const PROJECT_HELP = `  -c, --config <path>    The Playwright, WebdriverIO or Mocha config, or its folder; by default the nearest one
  --report-dir <folder>  The report folder, if it is not the one that the config names`;

/** Finds the project from the working folder upwards. Paths in `flags` are relative to the working folder. */
export async function locateProject(flags: { config?: string; 'report-dir'?: string }): Promise<ProjectPaths> {
  const suite = findSuite(flags.config);
  const configFile = suite ? undefined : findConfig(flags.config);
  const root = suite?.root ?? (configFile ? dirname(configFile) : resolve(flags.config ?? '.'));
  const chosenDir = flags['report-dir'];
  const pathsWith = (options: unknown): ProjectPaths => {
    const { reportDir, memoryFile } = resolveSettings(options, root).settings;
    return {
      ...(suite ?? { root, runner: 'Playwright' }),
      reportDir: chosenDir ? resolve(chosenDir) : resolve(root, reportDir),
      memoryFile: resolve(root, memoryFile),
    };
  };
  const usual = pathsWith(undefined);
  if (!configFile) return usual;
  // Asking takes most of a second. A config that names no path may still import one, but then ours are not there.
  const namesPaths = /\b(reportDir|memoryFile)\b/.test(readFileSync(configFile, 'utf8'));
  if (!namesPaths && existsSync(usual.reportDir) && existsSync(usual.memoryFile)) return usual;
  const answer = await askPlaywright(configFile);
  if (answer === undefined && namesPaths && !chosenDir)
    throw new ExplainedError(
      `Playwright could not load ${configFile}, which says where the report is. Try "npx playwright test --list", or pass --report-dir.`,
    );
  return pathsWith(answer);
}

export function findConfig(given: string | undefined): string | undefined {
  if (given !== undefined) {
    const path = resolve(given);
    if (!existsSync(path)) throw new ExplainedError(`--config is ${given}, but there is no such file or folder.`);
    return statSync(path).isDirectory() ? configIn(path) : path;
  }
  return foldersUp().map(configIn).find(Boolean);
}

async function askPlaywright(configFile: string): Promise<unknown> {
  try {
    const output = await listWithReporter(configFile, 'playwright-heal/reporter', {
      env: { ...process.env, [PATHS_QUESTION]: '1' },
      timeout: STARTUP_MS,
    });
    return JSON.parse(new RegExp(`^${PATHS_QUESTION}=(.*)`, 'm').exec(output)?.[1] ?? '');
  } catch {
    return undefined;
  }
}

/**
 * Only Playwright can load a config as a run would, so it is asked to list tests with one reporter, and none of the
 * user's starts. It loads no test file, unless `loadsTests` is set. Gives all that it printed.
 */
export function listWithReporter(
  configFile: string,
  reporter: string,
  { loadsTests, ...options }: ProcessOptions & { loadsTests?: boolean } = {},
): Promise<string> {
  const list = ['--list', '--pass-with-no-tests', ...(loadsTests ? [] : ['no-test-file-has-this-name'])];
  return runWithReporter(configFile, reporter, list, options);
}

type ProcessOptions = Pick<ExecFileOptions, 'env' | 'timeout' | 'maxBuffer'>;

/** Runs `playwright test` with one reporter and no set-up project, and gives all that it printed. */
export function runWithReporter(
  configFile: string,
  reporter: string,
  args: string[],
  options: ProcessOptions,
): Promise<string> {
  const cli = createRequire(configFile).resolve('@playwright/test/cli');
  const command = [cli, 'test', ...args, '--config', configFile, '--no-deps', `--reporter=${reporter}`];
  return new Promise((done) => {
    execFile(
      process.execPath,
      command,
      { cwd: dirname(configFile), maxBuffer: Infinity, ...options },
      (_, stdout, stderr) => done(stripVTControlCharacters(`${stdout}\n${stderr}`)),
    );
  });
}
