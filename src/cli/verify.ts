import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readPlan } from '../patch/read-plan.js';
import { type VerifyResult, verifyFixes } from '../repair/verify-fixes.js';
import { carriedLine } from '../reporter/describe-carried.js';
import { describeBuildOutput } from '../reporter/without-build-output.js';
import { markVerified } from '../reporter/write-report.js';
import type { Command } from './commands.js';
import { interruptible } from './interruptible.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';
import { printable } from './show-change.js';

export const verify: Command = {
  help: `Usage: playwright-heal verify [fix...] [options] [-- arguments for the test runner]

Tries the fixes of the last run with healing off, on the tests that they mend or may reach.
A proven fix is written and marked verified. Any other is left out, and the exit status is 1.
Then it tries the renames carried to locators that no test reached, and writes the proven ones.
Name fixes by id, finding id, file or file:line.

  --allow-dirty          Also write to files with uncommitted changes
${PROJECT_HELP}`,
  run,
};

async function run(args: string[]): Promise<number> {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const options = { ...PROJECT_FLAGS, 'allow-dirty': { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args: args.slice(0, end), options, allowPositionals: true });
  const { root, reportDir, runner, wdioConfig } = await locateProject(values);
  return interruptible(async (signal) => {
    const result = await verifyFixes({
      root,
      runner,
      wdioConfig,
      reportDir,
      only: positionals.length > 0 ? positionals : undefined,
      allowDirty: values['allow-dirty'],
      config: values.config && resolve(values.config),
      runnerArgs: args.slice(end + 1),
      signal,
      onOutput: (text) => process.stdout.write(text),
      onKept: (ids) => markVerified(reportDir, ids),
    });
    const advice = describeBuildOutput(readPlan(reportDir));
    console.log([...advice, ...describe(result), ...describeCarried(result.carried)].map(printable).join('\n'));
    return result.rolledBack.length > 0 ? 1 : 0;
  });
}

function describe({ verified, rolledBack }: VerifyResult): string[] {
  if (verified.length + rolledBack.length === 0) return ['The last run has no fixes to verify.'];
  return [
    ...verified.map(({ id, file, line }) => `Verified ${file}:${line} (${id})`),
    ...rolledBack.flatMap(({ fix, failures }) => [
      `Rolled back ${fix.file}:${fix.line} (${fix.id})`,
      ...failures.map(({ test, reason }) => `  ${test.title}: ${reason}`),
    ]),
    `Fixes: ${verified.length} verified and kept, ${rolledBack.length} rolled back.`,
  ];
}

function describeCarried({ proven, unproven }: VerifyResult['carried']): string[] {
  if (proven.length + unproven.length === 0) return [];
  return [
    ...proven.map((edit) => `Verified ${carriedLine(edit)}`),
    ...unproven.flatMap(({ edit, reason, test }) => [
      `Not kept ${carriedLine(edit)}`,
      `  ${test ? `${test.title}: ` : ''}${reason}`,
    ]),
    `Carried renames: ${proven.length} verified and kept, ${unproven.length} not kept.`,
  ];
}
