import { once } from 'node:events';
import spawn from 'cross-spawn';
import { RUN_VARIABLE } from '../events/test-report.js';
import { ExplainedError } from '../portable/errors.js';
import { SeleniumRun } from '../reporter/selenium-run.js';
import type { Command } from './commands.js';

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
  const suite = SeleniumRun.begin(process.cwd(), args);
  const child = spawn(command, args, { stdio: 'inherit', env: { ...process.env, [RUN_VARIABLE]: suite?.folder } });
  // A terminal sends its interrupt to the child too, and the tests that have ended are still reported.
  process.on('SIGINT', () => {}).on('SIGTERM', () => child.kill());
  const [code] = await once(child, 'close').catch((error: NodeJS.ErrnoException) => {
    throw new ExplainedError(
      `${command} could not be started: ${error.code === 'ENOENT' ? 'it was not found' : error.message}.`,
    );
  });
  await suite?.finish(code !== 0);
  return code ?? 1;
}
