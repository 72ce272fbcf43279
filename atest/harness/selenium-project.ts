import { rmSync } from 'node:fs';
import { onPath } from '../../scripts/setup-tools.mjs';
import { browserForSelenium, launchOptions } from './browser.js';
import { Project } from './project.js';

// `open` starts a browser. With GRID it is a remote one, and with BIDI the session has WebDriver BiDi.
const BROWSER = `const { Builder } = require('selenium-webdriver');
const chrome = require('selenium-webdriver/chrome');
exports.open = () => {
  const options = new chrome.Options().addArguments('--headless', '--no-sandbox', '--window-size=1280,720', ...${JSON.stringify(launchOptions.args)});
  options.setChromeBinaryPath(${JSON.stringify(browserForSelenium)});
  if (process.env.BIDI) options.enableBidi().setAlertBehavior('ignore');
  const builder = new Builder().forBrowser('chrome').setChromeOptions(options);
  return (process.env.GRID ? builder.usingServer(process.env.GRID) : builder.setChromeService(new chrome.ServiceBuilder(${JSON.stringify(onPath('chromedriver'))}))).build();
};
`;

/** A user's Selenium suite under Mocha. */
export class SeleniumProject extends Project {
  /** What the suite of a table of cases starts with. */
  prelude = 'afterEach(() => driver.manage().setTimeouts({ implicit: 0 }));';

  constructor(site) {
    super(site);
    rmSync(this.path('playwright.config.ts'));
    this.write({
      'package.json': '{ "devDependencies": { "selenium-webdriver": "*" } }\n',
      '.mocharc.json': JSON.stringify({ require: 'playwright-heal/mocha', spec: '*.test.js', timeout: 30_000 }),
      'browser.js': BROWSER,
    });
  }

  /** Writes a test file whose tests share `driver`. `open(path)` goes to a page of the site. */
  suite(body, file = 'a.test.js') {
    this.write({
      [file]: `const assert = require('node:assert/strict');
const { By, Key, Select, WebDriver, until } = require('selenium-webdriver');
const { heal, withoutHealing } = require('playwright-heal/selenium');
describe('suite', () => {
let driver;
const open = (path) => driver.get(${JSON.stringify(this.site.url)} + path);
before(async () => { driver = heal(await require('./browser').open(), { pictures: process.env.PICTURES ?? 'off' }); });
after(() => driver.quit());
${body}
});
`,
    });
  }

  /** Runs Mocha. `tests` maps each title to whether it passed, its error, and the findings that the log has of it. */
  async run({ args = [], grep, env = {} } = {}) {
    rmSync(this.path('results.json'), { force: true });
    const reporter = ['--reporter=json', '--reporter-option=output=results.json'];
    const result = await this.start(
      this.resolve('mocha/bin/mocha.js'),
      [...reporter, ...args, ...(grep ? [`--grep=${grep}`] : [])],
      { env },
    ).done;
    const { passes = [], failures = [] } = this.has('results.json') ? JSON.parse(this.read('results.json')) : {};
    const ended = [...passes.map((test) => ({ ...test, passed: true })), ...failures];
    return { ...result, tests: outcomesOf(this, ended, env) };
  }
}

export function outcomesOf(project, ended, env) {
  const log = env.HEAL_MODE !== 'off' && project.has('heal-report/events.jsonl') ? project.findings() : [];
  const outcomeOf = ({ title, err, passed }) => {
    const findings = log.filter(({ test }) => test.title.endsWith(` › ${title}`)).map(({ finding }) => finding);
    const isHealed = findings.some(({ outcome }) => outcome === 'healed');
    const said = findings.map((finding) => `${finding.class}: ${finding.reason}`).join('\n');
    return [title, { outcome: passed ? (isHealed ? 'healed' : 'passed') : 'failed', error: err, findings, said }];
  };
  return Object.fromEntries(ended.map(outcomeOf));
}
