import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Scrubber } from '../../engine/privacy/scrubber.js';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';

const OUTPUT_TAIL = 2000; // Characters of a run's output that explain why it could not start.

const INTERRUPTED = 'interrupted. No unproven edit was written.';

export type TestRunner = 'Playwright' | 'Mocha' | 'WebdriverIO';

export interface RunOptions {
  root: string;
  /** Playwright, unless it is given. */
  runner?: TestRunner;
  /** The runner's config, if it is not the default one in `root`. */
  config?: string | undefined;
  /** WebdriverIO has no default that a command could rely on. */
  wdioConfig?: string | undefined;
  /** More arguments for the runner. */
  runnerArgs?: string[] | undefined;
  /** Stops the run. */
  signal?: AbortSignal | undefined;
  /** Ends the run with the results that it has by then. */
  limitMs?: number | undefined;
  /** Gets what the runner prints. */
  onOutput?(text: string): void;
  /** It prints one line for each test, and none of their errors. */
  isBrief?: boolean;
}

export interface Selection {
  /** Test files, each whole or from one line. With none, the runner's arguments choose. */
  files: { file: string; line?: number | undefined }[];
  projects: string[];
  /** By default healing is off. */
  env?: NodeJS.ProcessEnv;
}

/** The command of a runner. */
export interface Script {
  /** A module of the project's. */
  script: string;
  /** The way from that module's folder to the command, if its package does not export that. */
  beside?: string;
  /** For a project that has no such module. */
  advice?: string;
}

/** Runs the command of a runner, and gives the end of what it printed. */
export async function runProcess(
  { script, beside, advice = '' }: Script,
  args: string[],
  env: NodeJS.ProcessEnv,
  { root, signal, limitMs, onOutput }: RunOptions,
): Promise<string> {
  if (signal?.aborted) throw new ExplainedError(INTERRUPTED);
  const path = unlessThrown(() => createRequire(join(root, 'package.json')).resolve(script));
  if (!path)
    throw new ExplainedError(`${/^(@[^/]+\/)?[^/]+/.exec(script)?.[0]} is not installed for ${root}. ${advice}`.trim());
  const child = spawn(process.execPath, [beside ? join(dirname(path), beside) : path, ...args], {
    cwd: root,
    env: { ...process.env, ...env },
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
  const timer = limitMs === undefined ? undefined : setTimeout(stop, limitMs);
  signal?.addEventListener('abort', stop);
  try {
    const [code] = await once(child, 'close');
    if (signal?.aborted || (code === 130 && !child.killed)) throw new ExplainedError(INTERRUPTED);
    return tail.trim();
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}

export const couldNotRun = (runner: TestRunner, output: string): ExplainedError =>
  new ExplainedError(
    `${runner} could not run the tests. No unproven edit was written.\n\n${new Scrubber().hide(output)}`,
  );
