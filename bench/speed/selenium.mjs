// Selenium suites for the speed benchmark.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, onPath } from '../../scripts/setup-tools.mjs';
import { browser, timeProcess } from './workspace.mjs';

const driverEnv = { CHROMEDRIVER_PATH: onPath('chromedriver') ?? '' };

/** Mocha looks for what `--require` names from its own folder, so the workspace gets a copy. */
function mochaIn(workspace) {
  const folder = join(workspace.folder, 'node_modules/mocha');
  cpSync(join(checkout, 'node_modules/mocha'), folder, { recursive: true });
  return join(folder, 'bin/mocha.js');
}

/** Gives the function that runs a folder's suite. */
function runnerOf(workspace, folder, args) {
  const mocha = mochaIn(workspace);
  return async () => {
    const result = await timeProcess(folder, driverEnv, [mocha, ...args]);
    if (result.code !== 0) throw new Error(`The suite failed in ${folder}.`);
    return result;
  };
}

/** A suite with one test, which measures its own steps. `plain` has nothing of ours. */
export function seleniumProject(workspace, name, { steps, elements, plain, bidi }) {
  const folder = join(workspace.folder, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'steps.cjs'),
    `const assert = require('node:assert');
const { Builder, By, until } = require('selenium-webdriver');
const chrome = require('selenium-webdriver/chrome');
const heal = ${plain ? '(driver) => driver' : "require('playwright-heal/selenium').heal"};
let driver, start;
before(async () => {
  const options = new chrome.Options().addArguments('--headless', '--no-sandbox')${bidi ? '.enableBidi().setAlertBehavior("ignore")' : ''};
  options.setChromeBinaryPath(${JSON.stringify(browser)});
  const service = new chrome.ServiceBuilder(process.env.CHROMEDRIVER_PATH);
  driver = heal(await new Builder().forBrowser('chrome').setChromeOptions(options).setChromeService(service).build());
  await driver.get('${workspace.url}/?elements=${elements}&prefix=a');
});
it('steps', async () => {
  start = performance.now();
  ${steps.join('\n  ')}
});
// This runs after the plugin's last work for the test.
after(async () => {
  require('node:fs').writeFileSync('ms', String(performance.now() - start));
  await driver.quit();
});
`,
  );
  const run = runnerOf(workspace, folder, [
    'steps.cjs',
    '--timeout=0',
    ...(plain ? [] : ['-r', 'playwright-heal/mocha']),
  ]);
  return async () => ({ ...(await run()), ms: Number(readFileSync(join(folder, 'ms'), 'utf8')) });
}

/** The shop's Selenium suite. */
export function seleniumShop(workspace, name, { plain }) {
  const folder = join(workspace.folder, name, 'selenium');
  cpSync(join(checkout, 'examples/shop'), join(workspace.folder, name), { recursive: true });
  const remove = (file, ours, without) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(ours, without));
  if (plain) {
    remove('.mocharc.json', /"require": ".*?",/, '');
    remove('tests/visit.js', /^import \{ heal.*/m, 'const heal = (driver) => driver;');
  }
  return runnerOf(workspace, folder, []);
}
