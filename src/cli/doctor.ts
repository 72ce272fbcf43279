import { parseArgs } from 'node:util';
import type { Command } from './commands.js';
import type { Check } from './doctor/check.js';
import { examine, examineWebDriver } from './doctor/examine.js';
import { findSuite } from './find-suite.js';
import { findConfig } from './locate-project.js';

export const doctor: Command = {
  help: `Usage: playwright-heal doctor [options]

Checks Playwright, the settings, the browser, the reporter, the memory, git, and that the tests have the fixture.
It starts one of your tests, with your web server and global set-up, and stops it before its first step on a page.
If a model is set, it is asked for one heal that it must make and one that it must refuse.
The exit status is 1 if there is a problem.

  -c, --config <path>    The Playwright config or its folder; by default the nearest one
  --no-run               Start no test
  --json                 Print the checks as JSON`,

  async run(args) {
    const flag = { type: 'boolean' } as const;
    const options = { config: { type: 'string', short: 'c' }, json: flag, 'no-run': flag } as const;
    const { values } = parseArgs({ args, options });
    const suite = findSuite(values.config);
    const checks = await (suite ? examineWebDriver(suite.root) : examine(findConfig(values.config), !values['no-run']));
    console.log(values.json ? JSON.stringify(checks, null, 2) : checks.map(format).join('\n'));
    return checks.some(({ status }) => status === 'problem') ? 1 : 0;
  },
};

function format({ name, status, message, fix }: Check): string {
  const head = `${status.padEnd(9)}${name.padEnd(12)}`;
  return `${head}${message}${fix ? `\n${' '.repeat(head.length)}→ ${fix}` : ''}`;
}
