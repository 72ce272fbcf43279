import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, onPath } from '../../scripts/setup-tools.mjs';
import { browserForSelenium, launchOptions } from './browser.js';
import { Project } from './project.js';
import { outcomesOf } from './selenium-project.js';

/** ATEST_WDIO names a folder that has another version installed. */
export const wdioPackages = join(process.env.ATEST_WDIO ?? join(checkout, 'atest/wdio'), 'node_modules');

const CHROME = {
  browserName: 'chrome',
  'goog:chromeOptions': {
    binary: browserForSelenium,
    args: ['--headless', '--no-sandbox', '--window-size=1280,720', ...launchOptions.args],
  },
  'wdio:chromedriverOptions': { binary: onPath('chromedriver') },
};

/** A user's WebdriverIO suite. With CLASSIC its session has no BiDi, and with CHANGED its waits are short. */
export class WdioProject extends Project {
  constructor(site) {
    super(site);
    rmSync(this.path('playwright.config.ts'));
    symlinkSync(wdioPackages, this.path('node_modules'), 'junction');
    this.write({ '.gitignore': `${this.read('.gitignore')}node_modules\n` });
    this.configureWdio();
  }

  /** Writes wdio.conf.js. `more` is the code of further properties. */
  configureWdio(more = '') {
    this.write({
      'wdio.conf.js': `const { appendFileSync } = require('node:fs');
const { withHeal } = require('playwright-heal/wdio');
let err;
function afterEach() {
  const { title, state } = this.currentTest;
  appendFileSync('results.json', JSON.stringify({ title, passed: state === 'passed', err: { message: err?.message } }) + '\\n');
}
exports.config = withHeal({
  specs: ['*.test.js'],
  maxInstances: 1,
  logLevel: 'silent',
  baseUrl: ${JSON.stringify(this.site.url)},
  waitforTimeout: process.env.CHANGED ? 1000 : 9000,
  waitforInterval: 50,
  capabilities: [{ ...${JSON.stringify(CHROME)}, 'wdio:enforceWebDriverClassic': Boolean(process.env.CLASSIC) }],
  framework: 'mocha',
  mochaOpts: { timeout: 60000, rootHooks: { afterEach } },
  afterTest: (test, context, { error }) => { err = error; },
  ${more}
}, { pictures: process.env.PICTURES ?? 'off' });
`,
    });
  }

  /** Writes a spec file. `open(path)` goes to a page of the site. */
  suite(body, file = 'a.test.js') {
    this.write({
      [file]: `const assert = require('node:assert/strict');
const { withoutHealing } = require('playwright-heal/wdio');
describe('suite', () => {
const open = (path) => browser.url(path);
${body}
});
`,
    });
  }

  wdio(args, options) {
    return this.start(join(wdioPackages, '@wdio/cli/bin/wdio.js'), ['run', ...args], options).done;
  }

  /** Runs the suite. `tests` is as under Selenium. */
  async run({ args = [], grep, env = {} } = {}) {
    rmSync(this.path('results.json'), { force: true });
    const result = await this.wdio(['wdio.conf.js', ...args, ...(grep ? [`--mochaOpts.grep=${grep}`] : [])], { env });
    const ended = this.has('results.json') ? this.read('results.json').trim().split('\n').map(JSON.parse) : [];
    return { ...result, tests: outcomesOf(this, ended, env) };
  }
}
