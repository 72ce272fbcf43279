import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { buildSync } from 'esbuild';
import { onPath } from '../../scripts/setup-tools.mjs';
import { unpack } from '../../src/memory/pack.js';
import { booking, closes, modal } from '../cases/parts.js';
import { expect, test } from '../harness/fixtures.js';

const renamed = booking.replace('id="book"', 'id="reserve"');

/** ChromeDriver as a server of its own, which is all that a Grid is to a test. */
async function startRemote() {
  const server = spawn(onPath('chromedriver'), ['--port=0']);
  let said = '';
  const port = await new Promise((resolve) =>
    server.stdout.on('data', (chunk) => {
      said += chunk;
      const [, found] = /successfully on port (\d+)/.exec(said) ?? [];
      if (found) resolve(found);
    }),
  );
  return { url: `http://127.0.0.1:${port}`, stop: () => server.kill() };
}

test('on a remote driver, a hook is healed, the report has its picture and no typed value, and verify keeps the fix', async ({
  selenium,
  site,
}) => {
  const remote = await startRemote();
  const env = { GRID: remote.url, PICTURES: 'findings', GUEST: 'Zebediah', ROOM: 'Quarterdeck' };
  const greets =
    '<script>oninput = () => document.querySelector("h1").textContent = ["Hello", guest.value, "in", room.value].join(" ")</script>';
  selenium.suite(`before(async () => {
  await open('/');
  const guest = await driver.findElement(By.id('guest'));
  for (const key of [...process.env.GUEST, Key.TAB]) await guest.sendKeys(key);
  await driver.actions().sendKeys(process.env.ROOM).perform();
  await driver.findElement(By.id('book')).click();
});
it('greets', async () => assert.match(await driver.findElement(By.css('h1')).getText(), /Hello/));
it('goes back @no-heal', async () => { await driver.findElement(By.id('back')); });
it.skip('is for later', () => {});`);
  selenium.commit();
  try {
    site.pages['/'] = booking + greets;
    expect((await selenium.run({ env })).code).toBe(0);
    site.pages['/'] = renamed.replace('id="back"', 'id="return"') + greets;
    const { tests, stderr } = await selenium.run({ env });
    expect([tests.greets.outcome, tests['goes back @no-heal'].outcome]).toEqual(['healed', 'failed']);
    expect(tests.greets.findings[0].picture.isMasked).toBe(true);
    expect(stderr).toContain('With no WebDriver BiDi, no request under way or error of the page was seen.');
    expect(selenium.summary()).toMatchObject({
      status: 'failed',
      tests: { total: 3, passed: 1, healed: 1, failed: 1 },
    });

    const report = readdirSync(selenium.path('heal-report')).map((file) => selenium.read(`heal-report/${file}`));
    const stored = [...report, storedText(selenium)].join('\n');
    expect(stored.match(/Hello ‹\d+› in ‹\d+›/)).toBeTruthy();
    expect(stored.match(/.{0,40}(Zebediah|Quarterdeck)/gi)).toBeNull();
    expect((await selenium.cli(['history'])).stdout).toContain("By.id('book')");

    const verified = await selenium.cli(['verify'], { env });
    expect(verified.output).toContain('Fixes: 1 verified and kept, 0 rolled back.');
    expect(selenium.read('a.test.js')).toContain("By.id('reserve')");
  } finally {
    remote.stop();
  }
});

test('repair writes a click that closes an overlay, with no green run', async ({ selenium, site }) => {
  selenium.suite(`it('books', async () => {
  await open('/');
  await driver.findElement(By.id('book')).click();
});`);
  selenium.commit();
  site.pages['/'] =
    booking +
    modal(`<p>We use cookies.</p><button ${closes}>Accept</button><button id="decline" ${closes}>Decline</button>`, '');
  const { code, output } = await selenium.cli(['repair', '--yes']);
  expect(code, output).toBe(0);
  expect(selenium.read('a.test.js')).toContain(
    "for (const control of await driver.findElements(By.css('#decline'))) if (await control.isDisplayed()) await control.click();",
  );
});

test('repair does not try a button whose new words pay, whatever the test does with it later', async ({
  selenium,
  site,
}) => {
  selenium.suite(`it('goes on', async () => {
  await open('/');
  const button = await driver.findElement(By.css('.step-next'));
  await button.click();
});`);
  selenium.commit();
  site.pages['/'] = '<h1>Trip</h1><button class="wizard-step-next" is="pay">Pay now</button>';
  const { code, output } = await selenium.cli(['repair', '--yes']);
  expect([code, site.touched(), selenium.git('diff')], output).toEqual([1, [], '']);
  expect(output).toContain('it may pay, delete or send');
});

test('verify finds a root hook in another file, a file from the command line, and time enough', {
  tag: '@long',
}, async ({ selenium, site }) => {
  const books = `const { By } = require('selenium-webdriver');
it('books', async () => { await driver.get('${site.url}'); await driver.sleep(2100); await driver.findElement(By.id('book')).click(); });`;
  selenium.write({
    '.mocharc.json': '{}',
    'test/a-setup.js': `before(async () => { globalThis.driver = require('playwright-heal/selenium').heal(await require('../browser').open()); });
after(() => driver.quit());`,
    'test/books.js': books,
    'more/opens.js': `require('../test/a-setup');\n${books.replace('await driver.sleep(2100);', '')}`,
  });
  selenium.commit();
  const run = () => selenium.run({ args: ['--require=playwright-heal/mocha', '--timeout=30000', 'test', 'more'] });
  site.pages['/'] = booking;
  await run();
  site.pages['/'] = renamed;
  await run();
  expect((await selenium.cli(['verify'])).output).toContain('Fixes: 2 verified and kept, 0 rolled back.');
});

test('a compiled root hook that is required before the plugin is healed in its source, though the run is cut short', async ({
  selenium,
  site,
}) => {
  selenium.write({
    '.mocharc.json': JSON.stringify({ require: ['./dist/hooks.js', 'playwright-heal/mocha'], timeout: 30_000 }),
    'src/hooks.ts': `import { heal } from 'playwright-heal/selenium';
import { By, Key, type WebDriver } from 'selenium-webdriver';
export const mochaHooks = {
  async beforeAll(): Promise<void> {
    const driver: WebDriver = (globalThis.driver = heal(await require('../browser').open(), { pictures: 'off' }));
    await driver.get('${site.url}');
    await driver.findElement(By.id('guest')).sendKeys(process.env.GUEST);
    await driver.findElement(By.id('room'));
    await driver.executeScript('room.value = sessionStorage.room; room.focus(); room.select()');
    await driver.actions().keyDown(Key.CONTROL).sendKeys('xv').keyUp(Key.CONTROL).perform();
    await driver.findElement(By.id('book')).click();
  },
};`,
    'test/a.js': `const { By } = require('selenium-webdriver');
it('greets', async () => { await driver.findElement(By.css('h1')).getText(); });
it('leaves', async () => { await driver.quit(); if (!process.env.MOCHA_WORKER_ID) process.exit(3); });`,
  });
  selenium.commit();
  const [entryPoints, outdir] = [[selenium.path('src/hooks.ts')], selenium.path('dist')];
  buildSync({ entryPoints, outdir, format: 'cjs', sourcemap: true });
  const greets = `<script>sessionStorage.room = 'Quarterdeck';
    oninput = () => document.querySelector('h1').textContent = 'Hello ' + guest.value + ' in ' + room.value</script>`;
  const env = { GUEST: 'Zebediah' };
  site.pages['/'] = booking + greets;
  expect((await selenium.run({ env })).code).toBe(3);
  expect(selenium.summary()).toMatchObject({ status: 'interrupted', tests: { passed: 1 } });
  expect(storedText(selenium)).toMatch(/Hello ‹.+?› in ‹/);
  expect(storedText(selenium).match(/.{0,40}(Zebediah|Quarterdeck)/gi)).toBeNull();

  site.pages['/'] = renamed + greets;
  const { code, output } = await selenium.run({ env, args: ['--parallel', '--jobs=2'] });
  expect(code, output).toBe(0);
  selenium.git('apply', 'heal-report/heal.patch');
  expect(selenium.read('src/hooks.ts')).toContain("By.id('reserve')");
});

test('under another runner, startTest tells two tests with one title apart, and the run command reports them', async ({
  selenium,
  site,
}) => {
  selenium.write({
    'trip.check.mjs': `import { after, test } from 'node:test';
import { heal, startTest } from 'playwright-heal/selenium';
import { By } from 'selenium-webdriver';
import browser from './browser.js';
const driver = heal(browser.open());
after(() => driver.quit());
const it = (title, body) => test(title, async () => {
  const attempt = startTest(title);
  let passed = false;
  try { await body(); passed = true; } finally { await attempt.end({ passed }); }
});
it('books', async () => {
  await driver.get('${site.url}');
  await driver.findElement(By.id('book')).click();
});
it('books', async () => {
  await driver.findElement(By.id('back')).click();
  if (process.env.FAILS) throw new Error('a real bug');
});
`,
  });
  selenium.commit();
  const run = (env) => selenium.cli(['run', '--', process.execPath, '--test', 'trip.check.mjs'], { env });
  site.pages['/'] = booking;
  expect((await run()).code).toBe(0);
  site.pages['/'] = renamed.replace('id="back"', 'id="return"');
  const { code, output } = await run({ FAILS: '1' });
  expect([code, selenium.summary().tests], output).toEqual([1, { total: 2, passed: 1, healed: 1, failed: 1 }]);
  expect((await selenium.cli(['apply', '--yes'])).code).toBe(0);
  expect(selenium.read('trip.check.mjs').match(/By\.id\(.*?\)/g)).toEqual(["By.id('reserve')", "By.id('back')"]);
});

/** All that the memory holds, unpacked. */
function storedText(selenium) {
  const memory = new Sqlite(selenium.path('.heal/memory.sqlite'), { readonly: true });
  const rows = memory.prepare('SELECT selector, body FROM records UNION ALL SELECT selector, body FROM heals').all();
  memory.close();
  return rows.map(({ selector, body }) => selector + unpack(body)).join('\n');
}
