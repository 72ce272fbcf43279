import { createRequire } from 'node:module';
import { createInterface } from 'node:readline/promises';
import { parseArgs } from 'node:util';
import { pathFrom } from '../events/link.js';
import { toHunks } from '../patch/diff-text.js';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { plural } from '../portable/text.js';
import { writeAll } from '../repair/write/write-all.js';
import type { Command } from './commands.js';
import { findSuite } from './find-suite.js';
import { findConfig, locateProject, PROJECT_FLAGS } from './locate-project.js';
import { planSetup } from './setup/plan-setup.js';

export const init: Command = {
  help: `Usage: playwright-heal init [options]

Sets up an existing Playwright or WebdriverIO project: wraps the config in withHeal, and adds the report
and the memory to .gitignore. No test file is changed. Playwright tries its wrapped config first, and unless
it chooses the same tests, nothing is changed.
It shows the changes first, and in a terminal it asks. Running it again changes nothing.

  -c, --config <path>  The config or its folder; by default the nearest one
  -y, --yes            Do not ask
  --dry-run            Only show the changes

Exits with 0, 1 if you declined or a step is left to do by hand, and 2 if there is no config.`,

  async run(args) {
    const own = { yes: { type: 'boolean', short: 'y' }, 'dry-run': { type: 'boolean' } } as const;
    const { values } = parseArgs({ args, options: { config: PROJECT_FLAGS.config, ...own } });
    const suite = findSuite(values.config);
    const configFile = suite ? suite.wdioConfig : findConfig(values.config);
    if (suite?.runner === 'Mocha')
      throw new ExplainedError(
        'init is for Playwright and WebdriverIO. In a Selenium suite, wrap the driver in heal() from playwright-heal/selenium, and run Mocha with --require playwright-heal/mocha.',
      );
    if (!configFile)
      throw new ExplainedError(
        suite
          ? 'there is no wdio.conf here or above. Name yours with --config.'
          : 'there is no playwright.config here or above. Name yours with --config, or start with "npm init playwright@latest".',
      );
    if (!unlessThrown(() => createRequire(configFile).resolve('playwright-heal/package.json')))
      throw new ExplainedError(
        `the package is not installed for ${configFile}, so the config could not import it. Install it there first.`,
      );
    const project = await locateProject({ config: configFile });
    const { writes, leftOver } = await planSetup(configFile, project);
    for (const { path, before = '', after } of writes)
      console.log(`${pathFrom(project.root, path)}\n${toHunks(before, after, 0)}`);

    const size = plural(writes.length, 'file');
    if (writes.length === 0)
      console.log(leftOver.length > 0 ? 'Nothing was changed.' : 'The project is set up already.');
    else if (values['dry-run']) console.log(`${size} would change.`);
    else if (values.yes || (await agrees(`Change ${size}?`))) {
      writeAll(writes);
      console.log(`Changed ${size}. Run the tests while they are green, so that there is a record to heal from.`);
      const learn = suite ? '' : ', or give the traces of a green run to "npx --no playwright-heal learn"';
      console.log(
        `If they are red already, run them once against the last green commit or a deployed address${learn}.`,
      );
    } else {
      console.log('Nothing was changed.');
      return 1;
    }
    if (leftOver.length > 0) console.log(['Left to do by hand:', ...leftOver].join('\n  '));
    return leftOver.length > 0 ? 1 : 0;
  },
};

/** A script has nobody to ask, and has asked for the change by running the command. */
async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => 'n');
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}
