import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './harness/fixtures.js';

const ticket = ({ card = 'card', stamp = 'stamp', colour = 'teal' } = {}) => `<h1>Ticket</h1>
<section id="${card}" class="boarding-pass" style="width:300px;background:${colour}"><h2>Bergen to Cork</h2>
<p class="${stamp}" style="height:20px">Printed at ${Math.random()}</p></section><p>Have a good crossing.</p>`;

const SPEC = `const mask = (page) => ({ mask: [page.locator('.stamp'), page.locator('.advert')] });
test.beforeEach(({ page }) => page.goto('/'));
test('element', async ({ page }) => { await expect(page.locator('#card')).toHaveScreenshot(mask(page)); });
test('page', async ({ page }) => { await expect(page).toHaveScreenshot(mask(page)); });`;

test.beforeEach(async ({ project, site }) => {
  project.configure({ timeout: 60_000, expect: { timeout: 4000 } });
  project.spec(SPEC);
  site.pages['/'] = ticket();
  await project.run({ args: ['--update-snapshots'] });
  project.commit();
  expect((await project.run()).code).toBe(0);
});

test('the locator and the mask of a screenshot are healed and patched', async ({ project, site }) => {
  site.pages['/'] = ticket({ card: 'ticket', stamp: 'print-stamp' });
  const { tests, output } = await project.run();
  expect(tests, output).toMatchObject({
    element: { passed: true, healed: [expect.stringContaining('.stamp'), expect.stringContaining('#card')] },
    page: { passed: true, healed: [expect.stringContaining('.stamp')] },
  });
  project.git('apply', 'heal-report/heal.patch');
  expect(project.read('a.spec.ts')).toContain(SPEC.replace('#card', '#ticket').replace('.stamp', '.print-stamp'));
});

test('another picture fails as in plain Playwright, and no heal writes a picture', { tag: '@long' }, async ({
  project,
  site,
}) => {
  const errorsOf = ({ tests }) =>
    Object.values(tests).map(({ errors: [{ message, location }] }) => [
      message.split('Call log')[0].replace(/[\d.]+/g, ''),
      location,
    ]);
  site.pages['/'] = ticket({ colour: 'red' });
  expect(errorsOf(await project.run())).toEqual(errorsOf(await project.run({ env: { HEAL_MODE: 'off' } })));

  site.pages['/'] = ticket({ card: 'ticket', stamp: 'print-stamp', colour: 'red' });
  expect((await project.run()).tests).toMatchObject({ element: { passed: false }, page: { passed: false } });
  const folder = project.path('a.spec.ts-snapshots');
  const picture = () => readFileSync(`${folder}/${readdirSync(folder).find((name) => name.startsWith('element'))}`);
  const before = picture();
  const { tests } = await project.run({ args: ['--update-snapshots', '--grep=element'] });
  expect([tests.element.passed, picture().equals(before)]).toEqual([false, true]);
});
