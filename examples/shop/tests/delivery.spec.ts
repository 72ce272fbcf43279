import { expect, test } from './fixtures.js';

// It is flaky: on a day when the depot is slow, it reads the page too early.
test('tells when the next van leaves', async ({ page }) => {
  await page.goto('/delivery');
  await page.getByRole('button', { name: 'Ask the depot' }).click();
  await page.waitForTimeout(1500);
  expect(await page.locator('#van').textContent()).toBe('tomorrow');
});
