import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { booking } from '../cases/parts.js';
import { expect, test } from '../harness/fixtures.js';

const PAGE = booking.replace('is="book"', `is="book" onclick="this.after('Booked')"`);
const RENAMED = PAGE.replace('id="book"', 'id="reserve"');
const DEAD = RENAMED.replace("this.after('Booked')", '');
const CHANGED = { env: { CHANGED: '1' } };
const outcomes = (wdio) => wdio.findings().map(({ test, finding }) => [test.title, finding.outcome]);

test('init wraps a config in TypeScript, what is typed stays out of all files, and verify proves a heal in a hook', async ({
  wdio,
  site,
}) => {
  const config = wdio.read('wdio.conf.js').replace(/^const \{ withHeal.*\n/m, '');
  rmSync(wdio.path('wdio.conf.js'));
  wdio.write({
    'wdio.conf.ts': config
      .replace('exports.config = withHeal(', 'export const config: object = ')
      .replace(/, \{ pictures.*/, ';'),
  });
  const init = await wdio.cli(['init', '--yes']);
  expect([init.code, wdio.read('wdio.conf.ts')], init.output).toEqual([0, expect.stringContaining('= withHeal({')]);
  wdio.suite(`before(async () => { await open('/'); await $('#guest').setValue('Quill' + 'feather'); await $('#book').click(); });
it('books', async () => { await $('#room').click(); await browser.keys('Lark' + 'spur'); await expect($('#book')).toBeDisplayed(); });`);
  wdio.commit();
  const echo = `<p id="echo"></p><script>oninput = () => { echo.textContent = guest.value + ' in ' + room.value }</script>`;
  site.pages = { '/': PAGE + echo };
  const green = await wdio.wdio(['wdio.conf.ts']);
  expect(green.code, green.output).toBe(0);

  site.pages = { '/': RENAMED + echo };
  const changed = await wdio.wdio(['wdio.conf.ts'], CHANGED);
  expect([changed.code, wdio.summary().tests.healed], changed.output).toEqual([0, 1]);
  expect(wdio.findings()[0].test.project).toBe('wdio-chrome');
  for (const folder of ['.heal', 'heal-report'])
    for (const file of readdirSync(wdio.path(folder), { recursive: true, withFileTypes: true }))
      if (file.isFile())
        expect(readFileSync(join(file.parentPath, file.name), 'latin1'), file.name).not.toMatch(
          /Quillfeather|Larkspur/i,
        );

  const verified = await wdio.cli(['verify'], CHANGED);
  expect([verified.code, wdio.read('a.test.js').match(/#(book|reserve)/g)], verified.output).toEqual([
    0,
    ['#reserve', '#reserve'],
  ]);
});

test('a heal counts only in the attempt that passed, however WebdriverIO retries', { tag: '@long' }, async ({
  wdio,
  site,
}) => {
  wdio.configureWdio('specFileRetries: 1,');
  wdio.suite(`const failOnce = (name) => { try { require('node:fs').writeFileSync(name, '', { flag: 'wx' }); } catch { return; } throw new Error(name); };
const book = async (name) => { await open('/'); await $('#book').click(); if (process.env.CHANGED) failOnce(name); };
it('by its argument', async () => { await book('body.once'); }, 1);
it('with its file', async () => { await book('file.once'); });`);
  site.pages = { '/': PAGE };
  expect((await wdio.run()).code).toBe(0);
  site.pages = { '/': RENAMED };
  const { code, output } = await wdio.run(CHANGED);
  expect([code, wdio.summary().tests], output).toEqual([0, { total: 2, passed: 2, healed: 2, failed: 0 }]);
  expect(
    wdio
      .findings()
      .map(({ test, attempt }) => `${test.title}: ${attempt}`)
      .sort(),
  ).toEqual([
    ...['suite › by its argument: failed', 'suite › by its argument: passed', 'suite › by its argument: passed'],
    ...['suite › with its file: failed', 'suite › with its file: passed'],
  ]);
});

const FRAMEWORKS = {
  jasmine: {
    'a.test.js': `describe('booking', () => {
  for (const page of ['renamed', 'dead'])
    it(page, async () => { await browser.url('/' + page); await expect($('#book')).toBeDisplayed(); await $('#book').click(); });
});`,
  },
  cucumber: {
    'a.feature': `Feature: booking
  Scenario: renamed
    When I book on the page renamed
  Scenario: dead
    When I book on the page dead`,
    'steps.js': `require('@wdio/cucumber-framework').When('I book on the page {word}', async (page) => {
  await browser.url('/' + page); await expect($('#book')).toBeDisplayed(); await $('#book').click();
});`,
  },
};

for (const [framework, files] of Object.entries(FRAMEWORKS)) {
  test(`under ${framework} a step heals, a last click with no effect fails its test, and verify says why it cannot run`, async ({
    wdio,
    site,
  }) => {
    wdio.configureWdio(`framework: '${framework}', specs: ['a.*'], cucumberOpts: { require: ['steps.js'] },`);
    wdio.write(files);
    wdio.commit();
    site.pages = { '/renamed': PAGE, '/dead': PAGE };
    const green = await wdio.run();
    expect([green.code, wdio.summary().tests.passed], green.output).toEqual([0, 2]);

    site.pages = { '/renamed': RENAMED, '/dead': DEAD };
    const changed = await wdio.run(CHANGED);
    expect([changed.code, wdio.summary().tests], changed.output).toEqual([
      1,
      { total: 2, passed: 1, healed: 1, failed: 1 },
    ]);
    expect(outcomes(wdio)).toContainEqual(['booking › dead', 'refused']);

    site.pages = { '/renamed': RENAMED, '/dead': RENAMED };
    expect((await wdio.run(CHANGED)).code).toBe(0);
    expect(wdio.read('heal-report/heal.patch')).toContain("await $('#reserve').click()");
    const verified = await wdio.cli(['verify']);
    expect([verified.code, verified.output]).toEqual([2, expect.stringContaining(`since it uses ${framework}`)]);
  });
}
