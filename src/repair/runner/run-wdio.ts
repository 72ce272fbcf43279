import { ExplainedError } from '../../portable/errors.js';
import type { RunOptions, Selection } from './run-process.js';
import { pathsOf, runReported, showProgress } from './run-reported.js';
import type { TriedRun } from './step-reporter.js';

const ADVICE = "Is the config wrapped in withHeal, from 'playwright-heal/wdio'?";

/** Runs a WebdriverIO suite, and tells what each test did. A file runs whole, since its tests share one session. */
export async function runWdio(
  { files: chosen, env = { HEAL_MODE: 'off' } }: Selection,
  options: RunOptions,
): Promise<TriedRun> {
  const { root, wdioConfig, runnerArgs = [] } = options;
  if (!wdioConfig) throw new ExplainedError(`there is no wdio.conf in ${root}. Name the config to run with --config.`);
  const files = pathsOf(chosen, root);
  const args = [
    'run',
    wdioConfig,
    ...runnerArgs,
    ...files.map((file) => `--spec=${file}`),
    '--bail=0',
    '--mochaOpts.bail=false',
  ];
  const { tests, output } = await runReported(
    { script: '@wdio/cli', beside: '../bin/wdio.js', args, files, env },
    options,
  );
  showProgress(tests, options);
  return { tests, errors: tests.length > 0 ? [] : [`${output}\n\n${ADVICE}`] };
}
