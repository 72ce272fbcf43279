import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test } from '../harness/fixtures.js';

// What becomes of a run as a whole needs no browser.

const mocharc = (more) => JSON.stringify({ require: ['playwright-heal/mocha', './search.js'], ...more });
const mocha = (selenium, args) => selenium.start(selenium.resolve('mocha/bin/mocha.js'), args);

test('a Mocha run counts as whole only if nothing was left out', async ({ selenium, site }) => {
  const cart = "describe('cart', () => { it('adds', () => {}); it('removes', () => {}); it.skip('later'); });";
  selenium.write({
    '.mocharc.json': mocharc({ recursive: true }),
    // The memory hears only of a run that has used a driver. A search that the server turns down is enough.
    'search.js': `const { By, Session, WebDriver } = require('selenium-webdriver');
const { Executor, HttpClient } = require('selenium-webdriver/http');
const driver = require('playwright-heal/selenium').heal(new WebDriver(new Session('1', {}), new Executor(new HttpClient('${site.url}'))));
exports.mochaHooks = { beforeEach: () => driver.findElements(By.css('a')).catch(() => {}) };`,
    'smoke.json': mocharc({ spec: 'test/cart' }),
    'titles.json': mocharc({ recursive: true, grep: 'adds|pays' }),
    'test/cart/a.js': cart,
    'test/pay/b.js': "it('pays', () => {});",
  });
  const isWhole = async (...args) => {
    const { code, output } = await mocha(selenium, args).done;
    expect(code, output).toBe(0);
    const memory = new Sqlite(selenium.path('.heal/memory.sqlite'), { readonly: true });
    const { whole } = memory.prepare('SELECT whole FROM runs ORDER BY id DESC').get();
    memory.close();
    return whole === 1;
  };

  expect(await isWhole('test/cart'), 'a first run').toBe(false);
  expect(await isWhole('test/**/*.js'), 'a glob of all').toBe(true);
  expect(await isWhole('--config=smoke.json'), 'a config that names a folder').toBe(false);
  expect(await isWhole('--config=titles.json', '--parallel', '--jobs=2'), 'a config that names titles').toBe(false);
  selenium.write({ 'test/cart/a.js': cart.replace("it('adds'", "it.only('adds'") });
  rmSync(selenium.path('test/pay'), { recursive: true });
  expect(await isWhole(), '.only').toBe(false);
  selenium.write({ 'test/cart/a.js': cart });
  expect(await isWhole(), 'a file has been deleted').toBe(true);
});

const HANGS =
  "it('passes', () => {}); it('hangs', () => new Promise(() => { require('fs').writeFileSync('hangs', ''); }));";

for (const [signal, args, exit] of [
  ['SIGTERM', [], [null, 'SIGTERM']],
  // Here Mocha has a listener of its own, which decides how it ends.
  ['SIGINT', ['--parallel', '--jobs=2']],
])
  test(`${signal} ends ${['mocha', ...args].join(' ')}, and what passed is reported`, async ({ selenium }) => {
    selenium.write({ 'a.test.js': HANGS });
    const { child } = mocha(selenium, args);
    await expect.poll(() => selenium.has('hangs'), { timeout: 60_000 }).toBe(true);
    child.kill(signal);
    const ended = await once(child, 'exit');
    if (exit) expect(ended).toEqual(exit);
    expect(selenium.summary()).toMatchObject({ status: 'interrupted', tests: { passed: 1, failed: 0 } });
  });

test('suites that share a folder each keep their last report, also if they end together', async ({ selenium }) => {
  selenium.write({
    '.mocharc.json': '{ "require": "playwright-heal/mocha" }',
    'one.js': "it('a', () => {});",
    'twins.js': "it('a', () => { throw new Error('a bug'); }); it('a', () => {});",
  });
  const reports = () =>
    ['.', ...readdirSync(selenium.path('heal-report/other-suites')).map((name) => `other-suites/${name}`)]
      .map((folder) => JSON.parse(selenium.read(`heal-report/${folder}/summary.json`)).tests)
      .map(({ passed, failed }) => `${passed} passed, ${failed} failed`);
  await Promise.all(['one.js', 'twins.js'].map((file) => mocha(selenium, [file]).done));
  expect(reports().sort()).toEqual(['1 passed, 0 failed', '1 passed, 1 failed']);

  selenium.write({ 'one.js': "it('a', () => {}); it('b', () => {});" });
  await mocha(selenium, ['one.js']).done;
  expect(reports()).toEqual(['2 passed, 0 failed', '1 passed, 1 failed']);
});
