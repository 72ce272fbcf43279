import { expect, test } from './fixtures.js';

test.beforeEach(({ page }) => page.goto('/reminders'));

// Release 2 renames the button, and says "saved" without saving. A heal alone would pass this test and hide the bug.
test('saves a reminder', { tag: '@demo' }, async ({ page }) => {
  await page.locator('#save').click();
  await expect(page.getByRole('status')).toHaveText('Reminder saved');
});

test('deletes a reminder', { tag: '@demo' }, async ({ page }) => {
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('status')).toHaveText('Reminder deleted');
});
