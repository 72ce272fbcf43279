import { booking } from './cases/parts.js';
import { expect, test } from './harness/fixtures.js';

test('a failed step that was left alone says why, and its locator is not healthy', { tag: '@long' }, async ({
  project,
  site,
}) => {
  project.spec(`test.beforeEach(({ page }) => page.goto('/'));
    const timeout = process.env.CHANGED ? 500 : 0;
    test('retried', async ({ page }) => {
      await expect(() => page.locator('#book').click({ timeout })).toPass({ timeout: 5 * timeout });
    });
    test('outwaited', async ({ page }) => {
      await expect.poll(() => page.locator('#guest').inputValue(), { timeout: 5 * timeout }).toBe('');
    });
    test('handled', async ({ page }) => {
      expect(await page.locator('#room').click({ timeout }).then(() => 'done', String)).toMatch(/^done$/);
    });
    test('swallowed', async ({ page }) => {
      await page.locator('#back').click({ timeout }).catch(() => {});
    });`);
  site.pages['/'] = booking;
  expect((await project.run()).code).toBe(0);
  site.pages['/'] = '<main><h1>Your booking</h1></main>';
  await project.run({ env: { CHANGED: '1' } });
  expect(project.findings().map(({ test, finding }) => [test.title, finding.reasonKey])).toEqual([
    ['retried', 'retried'],
    ['outwaited', 'outwaited'],
    ['handled', 'handled'],
  ]);
  const { locators } = JSON.parse((await project.cli(['history', '--json'])).stdout);
  expect(
    locators
      .filter(({ health }) => health === 'failing')
      .map(({ locator }) => locator)
      .sort(),
  ).toEqual(["locator('#book')", "locator('#guest')", "locator('#room')"]);
});
