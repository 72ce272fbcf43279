import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { booking, crew, list } from './cases/parts.js';
import { expect, test } from './harness/fixtures.js';

// The stored memory was written by commit d1762d9: one green run of these steps on the pages before the renames, and
// one run of "remembered" after them. No new name is like the old one, so only a record can heal these.
const STEPS = {
  remembered: "await page.locator('#back').click()",
  plain: "await page.locator('#guest').fill('Ada Byron'); await page.click('form > .buttons #book')",
  scoped: "await page.getByRole('row', { name: 'Olu' }).locator('.drop').click()",
  xpath: `await page.locator("//tr[2]//button[@class='edit']").click()`,
  filtered: "await page.locator('tr', { has: page.locator('.edit') }).first().getByText('Remove').click()",
  framed: "await page.frameLocator('#till').getByText('Pay').click()",
  list: "await expect(page.locator('.stop')).toHaveCount(2)",
};
const PAGE = `${booking}${crew(['Ines', 'Olu'])}${list(['Oslo', 'Rome'])}<iframe id="till" title="Payment" src="/frame"></iframe>`;
const RENAMES = { back: 'x1', guest: 'x2', book: 'x3', drop: 'cut', edit: 'pen', till: 'desk', stop: 'halt' };

test('a memory of format 1 still heals from its records and its heals', async ({ project, site }) => {
  project.configure({ expect: { timeout: 5000 }, use: { actionTimeout: 5000, heal: { pictures: 'off' } } });
  const specs = Object.entries(STEPS).map(
    ([name, steps]) => `test('${name}', async ({ page }) => { await page.goto('/'); ${steps}; });`,
  );
  project.spec(specs.join('\n'));
  site.pages['/frame'] = '<button is="pay">Pay</button>';
  site.pages['/'] = PAGE.replace(/(?<=(?:id|class)=")\w+(?=")/g, (name) => RENAMES[name] ?? name);
  project.write({
    '.heal/memory.sqlite': readFileSync(new URL('../test/stored/real-memory-1.sqlite', import.meta.url)),
  });

  const { code, output } = await project.run();
  expect(code, output).toBe(0);
  const { findings, degraded } = project.summary();
  const sourcesOf = (name) => findings.filter(({ tests }) => tests[0].title === name).map(({ by }) => by);
  expect([degraded, ...Object.keys(STEPS).map(sourcesOf)]).toEqual([
    [],
    ['memory'],
    ['rules', 'rules'],
    ...Array(5).fill(['rules']),
  ]);
  expect([...new Set(site.touched()), ...site.touched('frame')]).toEqual([
    'back',
    'guest',
    'book',
    'drop Olu',
    'edit Olu',
    'drop Ines',
    'pay',
  ]);
});

test('a record of format 1 gains its page on a green run, and a heal then learns renames from it', {
  tag: '@long',
}, async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 5000, heal: { pictures: 'off' } } });
  project.spec(`test('scoped', async ({ page }) => { await page.goto('/'); ${STEPS.scoped}; });
test.skip('unreached', async ({ page }) => { await page.locator('td > .drop').first().click(); });`);
  project.write({
    '.heal/memory.sqlite': readFileSync(new URL('../test/stored/real-memory-1.sqlite', import.meta.url)),
  });
  site.pages['/frame'] = '';
  site.pages['/'] = PAGE;
  expect((await project.run()).code).toBe(0);
  const memory = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  const withPage = memory.prepare('SELECT selector FROM records JOIN skeletons ON digest = skeleton').pluck().all();
  memory.close();
  expect([withPage, project.summary().warnings]).toEqual([[expect.stringContaining('.drop')], 0]);

  site.pages['/'] = PAGE.replace(/(?<=(?:id|class)=")\w+(?=")/g, (name) => RENAMES[name] ?? name);
  expect((await project.run()).code).toBe(0);
  expect(JSON.parse(project.read('heal-report/fixes.json')).carried).toMatchObject([
    { edits: [{ after: expect.stringContaining('td > .cut') }] },
  ]);
});
