import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { pathFrom } from '../events/link.js';
import { ExplainedError } from '../portable/errors.js';
import { sortArguments } from '../repair/runner/sort-arguments.js';
import type { Command } from './commands.js';
import { findSuite } from './find-suite.js';
import { interruptible } from './interruptible.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';
import { Questions } from './questions.js';
import { describeResult } from './repair/describe-result.js';
import { runRepair } from './repair/run-repair.js';

export const repair: Command = {
  help: `Usage: playwright-heal repair [options] [-- arguments for the test runner]

Runs the tests, and tries other locators, steps, waits and expectations until no more pass. Then it
proves the edits with healing off, shows each, and writes those that you accept.

  -y, --yes              Write every proven edit that leaves what a test expects as it is
  --expected             With --yes, also write a new wording, address or request name that looks meant
  --flaky                Also run the tests that pass with the app's responses delayed, and mend their races
  --last-failed          Start from the tests that failed or were healed in the last run
  --max-time <seconds>   Stop trying in time to prove what has been found by then
  --patient              Give each step its whole timeout in every run, and not only once
  --allow-dirty          Also write to files with uncommitted changes
  --json                 Print the result as JSON
${PROJECT_HELP}

The result is also shown in the HTML report, and written to repair.md beside it, for a pull request.
Exits with 0 if all the tests then pass, 1 if some still fail, and 2 if it could not work.`,
  run,
};

async function run(args: string[]): Promise<number> {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const flag = { type: 'boolean' } as const;
  const own = { yes: { ...flag, short: 'y' }, 'max-time': { type: 'string' }, json: flag, expected: flag } as const;
  const options = { ...PROJECT_FLAGS, ...own, flaky: flag, 'last-failed': flag, patient: flag, 'allow-dirty': flag };
  const { values } = parseArgs({ args: args.slice(0, end), options });
  const seconds = values['max-time'];
  if (seconds !== undefined && !/^[1-9]\d*$/.test(seconds))
    throw new ExplainedError(`--max-time is "${seconds}", but it must be a whole number of seconds, 1 or more.`);
  const forRunner = sortArguments(args.slice(end + 1), findSuite(values.config)?.runner);
  const config = values.config ?? forRunner.config;
  const project = await locateProject({ ...values, config });
  if (values.flaky && project.runner !== 'Playwright')
    throw new ExplainedError(
      '--flaky needs Playwright, which can delay the responses of an app. Leave it out for a Selenium or WebdriverIO suite.',
    );
  const talk = values.json ? process.stderr : process.stdout;
  const questions = values.yes ? undefined : new Questions(talk);
  try {
    const result = await interruptible((signal) => {
      signal.addEventListener('abort', () => questions?.close());
      const setting = {
        ...{ ...project, forRunner, signal, allowDirty: values['allow-dirty'], config: config && resolve(config) },
        limitMs: seconds ? 1000 * Number(seconds) : Number.POSITIVE_INFINITY,
        write: (text: string) => void talk.write(text),
      };
      const fromLastRun = values['last-failed'] === true || forRunner.lastFailed;
      const mayExpect = values.expected === true || !values.yes;
      const isPatient = values.patient === true;
      return runRepair(setting, { questions, fromLastRun, mayExpect, isPatient, suspectsAll: values.flaky === true });
    });
    const report = pathFrom('.', join(project.reportDir, 'index.html'));
    console.log(values.json ? JSON.stringify(result, null, 2) : describeResult(result, !questions, report).join('\n'));
    return result.status === 'passed' ? 0 : 1;
  } finally {
    questions?.close();
  }
}
