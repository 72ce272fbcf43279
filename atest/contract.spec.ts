import { readdirSync } from 'node:fs';
import { booking } from './cases/parts.js';
import { expect, test } from './harness/fixtures.js';

const renamed = booking.replace('id="book"', 'id="reserve"');
const books = (title, options = '{}') => `test('${title}', ${options}, async ({ page }) => {
  await page.goto('/');
  await page.locator('#book').click();
});`;

test('the package adds one export to those of Playwright, for ESM and CommonJS alike', async ({ project }) => {
  const body = `ours.test('exports', () => {
    const names = (exported) => Object.keys(exported).filter((name) => !/^(default|__esModule|module.exports)$/.test(name));
    ours.expect(names(ours).filter((name) => !(name in theirs))).toEqual(['withoutHealing']);
    ours.expect(Object.keys(reporter).filter((name) => name !== '__esModule')).toEqual(['default']);
    for (const name of ['expect', 'defineConfig', 'devices', 'mergeTests', 'chromium']) ours.expect(ours[name]).toBe(theirs[name]);
  });`;
  const modules = Object.entries({
    ours: 'playwright-heal',
    reporter: 'playwright-heal/reporter',
    theirs: '@playwright/test',
  });
  project.write({
    'a.spec.mjs': modules.map(([name, from]) => `import * as ${name} from '${from}';\n`).join('') + body,
    'b.spec.cjs': modules.map(([name, from]) => `const ${name} = require('${from}');\n`).join('') + body,
  });
  expect(await project.run()).toMatchObject({ code: 0, output: expect.stringContaining('2 passed') });
});

test('hooks, fixtures and page objects heal once, at the definition, unless the test opts out', async ({
  project,
  site,
}) => {
  project.configure({ use: { actionTimeout: 2000, trace: 'on' } });
  project.write({ 'booking.ts': "export const book = (page) => page.locator('#book');\n" });
  project.spec(`import { book } from './booking';
    const booked = test.extend({ booked: async ({ page }, use) => { await page.goto('/'); await book(page).click(); await use(); } });
    booked('fixture', ({ booked }) => {});
    test.describe(() => {
      test.beforeAll(async ({ browser }) => { const page = await browser.newPage(); await page.goto('/'); await book(page).click(); });
      test.afterEach(async ({ page }) => { await page.goto('/'); await book(page).click(); });
      test('hooks', () => {});
    });
    ${books('opted out', "{ tag: '@no-heal' }")}`);
  project.commit();
  site.pages['/'] = booking;
  expect((await project.run()).code).toBe(0);

  site.pages['/'] = renamed;
  const { tests, output } = await project.run();
  expect(tests).toMatchObject({
    fixture: {
      passed: true,
      healed: [expect.stringContaining("locator-drift: locator('#book') is now locator('#reserve'): ")],
    },
    hooks: { passed: true },
    'opted out': { passed: false, healed: [], diagnoses: [] },
  });
  expect(project.summary()).toMatchObject({
    healed: 1,
    affectedFiles: ['booking.ts'],
    degraded: [],
    findings: [{ state: 'confirmed', by: 'rules', location: { file: 'booking.ts', line: 1 } }],
  });
  expect(output).toContain('git apply heal-report/heal.patch');
});

test('a heal is remembered only from a passing test, and is checked against the page again', async ({
  project,
  site,
}) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(books('a').replace(/\}\);$/, 'expect(process.env.FAIL).toBeUndefined(); });'));
  const run = async (page, env) => {
    site.pages['/'] = page;
    await project.run({ env });
    return [
      ...project.summary().findings.map(({ outcome, by, state }) => `${outcome} ${by} ${state}`),
      project.has('heal-report/heal.patch'),
    ];
  };
  expect(await run(booking)).toEqual([false]);
  expect(await run(renamed, { FAIL: '1' })).toEqual(['healed rules unconfirmed', false]);
  expect(await run(renamed)).toEqual(['healed rules confirmed', true]);
  expect(await run(renamed)).toEqual(['healed memory confirmed', true]);
  site.touches = [];
  expect(await run(renamed.replace('Book now', 'Cancel booking'))).toEqual(['refused rules unconfirmed', false]);
  expect(site.touches).toEqual([]);
  // The old locator works again, on an element that leaves the remembered one as it was.
  await run(`${renamed}<footer><a id="book" is="link" href="#">Book now</a></footer>`);
  expect([site.touched(), project.summary().healed]).toEqual([['link'], 0]);
});

test('a heal holds after the steps before it have recorded the changed page', { tag: '@long' }, async ({
  project,
  site,
}) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(books('a').replace("await page.locator('#book')", "await page.locator('#back').click(); $&"));
  const extra = '<button>Help</button>';
  const heals = [];
  for (const page of [booking, renamed + extra, renamed + extra + extra]) {
    site.pages['/'] = page;
    await project.run();
    heals.push(project.summary().tests.healed);
  }
  expect(heals).toEqual([0, 1, 1]);
});

test('off writes nothing, and a bad option says what is allowed', async ({ project, site }) => {
  site.pages['/'] = booking;
  project.spec(books('a'));
  project.write({ '.env': 'HEAL_MODE=OFF\r\n' });
  expect((await project.run()).code).toBe(0);
  expect(readdirSync(project.folder).filter((name) => name.includes('heal'))).toEqual([]);
  expect(await project.run({ env: { HEAL_MODE: 'loud' } })).toMatchObject({
    code: 1,
    output: expect.stringContaining("the variable HEAL_MODE is 'loud', but it must be one of on, observe, off."),
  });
});

test('the circuit breaker stops the waiting for an app that is down, in later workers too', async ({
  project,
  site,
}) => {
  site.pages['/'] = '<script>fetch("/api?ms=60000")</script>';
  project.configure({ use: { actionTimeout: 300, heal: { breaker: 2, stepBudget: 600, pictures: 'off' } } });
  project.spec(['a', 'b', 'c'].map((title) => books(title)).join('\n'));
  const { tests } = await project.run();
  expect(
    Object.values(tests).map(({ diagnoses }) => /had not finished|breaker is open/.exec(diagnoses[0])?.[0]),
  ).toEqual(['had not finished', 'had not finished', 'breaker is open']);
  expect(project.summary().causes).toMatchObject([{ tests: 3 }]);
});

test('a run without the reporter says so once', async ({ project }) => {
  project.spec("for (const title of 'ab') test(title, () => expect(title).toBe('b'));");
  const { output } = await project.run({ args: ['--reporter=line'] });
  expect(output.match(/its reporter is not in this run/g)).toHaveLength(1);
});
