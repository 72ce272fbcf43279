import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RunOptions, Selection } from './run-process.js';
import { pathsOf, runReported, showProgress } from './run-reported.js';
import type { TriedRun } from './step-reporter.js';

const ADVICE =
  'A Selenium suite is rerun with Mocha and its .mocharc. Give any other arguments after "--". Under another runner, use apply.';

/** Runs a Selenium suite, and tells what each test did. A file runs whole, since its tests mostly build on each other. */
export async function runMocha(
  { files: chosen, env = { HEAL_MODE: 'off' } }: Selection,
  options: RunOptions,
): Promise<TriedRun> {
  const { root, limitMs } = options;
  const files = pathsOf(chosen, root);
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
  showProgress(tests, options);
  return { tests, errors: tests.length > 0 ? [] : [`${output}\n\n${ADVICE}`] };
}

/** `added` are loaded besides the suite's own files. Of all, only the tests in `files` run. */
function runOnce(
  added: string[],
  files: string[],
  env: NodeJS.ProcessEnv,
  options: RunOptions,
): ReturnType<typeof runReported> {
  const { config, runnerArgs = [] } = options;
  const plugin = fileURLToPath(new URL('mocha.js', import.meta.url));
  const own = config && basename(config).startsWith('.mocharc') ? [`--config=${config}`] : [];
  const args = [...added, `--require=${plugin}`, ...own, ...runnerArgs, '--no-bail', '--exit'];
  return runReported({ script: 'mocha/bin/mocha.js', advice: ADVICE, args, files, env }, options);
}
