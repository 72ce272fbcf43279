import { booking, byName, click } from './cases/parts.js';
import { expect, test } from './harness/fixtures.js';

test('a heal that is known already is refused on a page that denies access', { tag: '@long' }, async ({
  project,
  site,
}) => {
  project.configure({ workers: 2, fullyParallel: true, use: { heal: { pictures: 'off' } } });
  const book = "await page.locator('#book').click({ timeout: Number(process.env.MS ?? 15_000) });";
  project.spec(`test('remembered', async ({ page }) => { await page.goto('/one/'); ${book} });
    test('of this test', async ({ page }) => {
      await page.goto('/two/');
      await page.locator('#book').click();
      await page.evaluate((heading) => { document.querySelector('h1').textContent = heading; }, process.env.HEADING ?? 'Hotel');
      ${book}
    });`);
  // The heading lies outside all that the element's fingerprint covers.
  const pageWith = (heading, id) =>
    `<header><h1>${heading}</h1></header>${booking.replace(/h1/g, 'h2').replace('id="book"', `id="${id}"`)}`;
  const run = (heading, id, env) => {
    site.touches = [];
    site.pages = { '/one/': pageWith(heading, id), '/two/': pageWith('Hotel', id) };
    return project.run({ env });
  };
  await run('Hotel', 'book');
  expect((await run('Hotel', 'reserve')).code).toBe(0);

  expect((await run('Access denied', 'reserve', { HEADING: 'Access denied', MS: '1500' })).code).toBe(1);
  expect([site.touched('one'), site.touched('two')]).toEqual([[], ['book']]);
  const refused = project.findings().filter(({ finding }) => finding.outcome === 'refused');
  expect(refused.map(({ finding }) => finding.reasonKey)).toEqual(['page-refuses', 'page-refuses']);
});

test('a heal to a stand-in is revoked, and the step then waits for its own element', async ({ project, site }) => {
  const real = (total) => `<p>Total <b id="total">${total}</b></p><button id="pay" is="real">Pay now</button>`;
  const standIn = '<p>Total <b id="sum">12</b></p><button id="checkout" is="stand-in">Pay now</button>';
  const page = (html) => `<h1>Bill</h1><div id="slot">${html}</div>`;
  // The test swaps them, so that no timer races the heal. Once it waits, a timer longer than any early heal's does.
  const swapped = (total) =>
    `${page(standIn)}<script>swap = () => { slot.innerHTML = ${JSON.stringify(real(total))} }</script>`;
  // A revoked heal holds for its selector in the whole run, so each test has its own.
  const check = (selector) => `await expect(page.locator('${selector}')).toHaveText('12');`;
  const steps = {
    click: `await page.locator('#pay').click(); await swap(page); ${click(byName('Pay now'))}`,
    same: `${check('b#total')} await swap(page);`,
    other: `${check('p > #total')} await swap(page);`,
    counted: `${check('#total')} await page.locator('#total').count(); await swap(page);`,
  };
  const everywhere = (html) => Object.fromEntries(Object.keys(steps).map((name) => [`/${name}/`, html]));
  project.configure({ timeout: 60_000, expect: { timeout: 40_000 } });
  project.spec(`const swap = (page) => page.evaluate('window.swap?.()');
    ${Object.entries(steps)
      .map(
        ([name, body]) => `test('${name}', async ({ page }) => {
          await page.goto('/${name}/');
          if (process.env.LATER) await page.evaluate('setTimeout(swap, 3000)');
          ${body}
        });`,
      )
      .join('\n')}`);
  project.commit();
  site.pages = everywhere(page(real(12)));
  expect((await project.run()).code).toBe(0);

  site.touches = [];
  site.pages = { ...everywhere(swapped(12)), '/other/': swapped(13) };
  const { tests } = await project.run();
  const said = [expect.stringContaining('so the heal is revoked')];
  expect(tests).toMatchObject({
    click: { passed: false, healed: [], diagnoses: said },
    same: { passed: true, healed: [], warnings: said },
    counted: { passed: false, healed: [], diagnoses: said },
    other: { passed: false, healed: [], diagnoses: said },
  });
  expect(site.touched('click')).toEqual(['stand-in']);
  expect(project.findings().map(({ finding }) => finding.reasonKey)).toEqual(Array(4).fill('heal-revoked'));
  expect(project.has('heal-report/heal.patch')).toBe(false);

  site.touches = [];
  const later = await project.run({ args: ['--grep=click'], env: { LATER: '1' } });
  expect(later.tests.click).toMatchObject({ passed: true, healed: [] });
  expect(site.touched('click')).toEqual(['real', 'real']);
});
