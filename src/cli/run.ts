import { once } from 'node:events';
import spawn from 'cross-spawn';
import { RUN_VARIABLE } from '../events/test-report.js';
import { ExplainedError } from '../portable/errors.js';
import { WebDriverRun } from '../reporter/webdriver-run.js';
import type { Command } from './commands.js';

/** The flags by which runners leave out tests of a file. Left-out files show by themselves. */
const FILTER =
  /^(-[fgbt]$|--(f?grep|bail|test-(name-pattern|skip-pattern|only|shard)|testNamePattern|name|tags|shard))|:\d+$/;

export const run: Command = {
  help: `Usage: playwright-heal run -- <command> [arguments]

Runs a Selenium suite whose tests call startTest, such as "node --test", and then writes
the memory and the report in the working folder. Exits as that command did.
Mocha needs only --require playwright-heal/mocha.`,
  run: runCommand,
};

async function runCommand(given: string[]): Promise<number> {
  const [command, ...args] = given[0] === '--' ? given.slice(1) : given;
  if (!command)
    throw new ExplainedError('name the command that runs the tests, as in "playwright-heal run -- node --test".');
  const suite = await WebDriverRun.begin(process.cwd());
  const child = spawn(command, args, {
    stdio: 'inherit',
    env: { ...process.env, [RUN_VARIABLE]: suite?.start.folder },
  });
  // A terminal sends its interrupt to the child too, and the tests that have ended are still reported.
  let isInterrupted = false;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(name, () => {
      isInterrupted = true;
      if (name !== 'SIGINT') child.kill(name);
    });
  const [code, signal] = await once(child, 'close').catch((error: NodeJS.ErrnoException) => {
    throw new ExplainedError(
      `${command} could not be started: ${error.code === 'ENOENT' ? 'it was not found' : error.message}.`,
    );
  });
  const status = isInterrupted || signal ? 'interrupted' : code === 0 ? 'passed' : 'failed';
  await suite?.finish({ status, isNarrowed: args.some((arg) => FILTER.test(arg)) });
  return code ?? 1;
}
