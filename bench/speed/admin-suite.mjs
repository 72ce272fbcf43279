/** A suite for the Flask-Admin app of the upgrades, as a team would write it. It leaves the data as it was. */
export const ADMIN_SUITE = `
const rows = (page) => page.locator('table.model-list tbody tr');
for (const [first, last, city] of [['Ada', 'Okafor', 'Lagos'], ['Bruno', 'Lind', 'Malmo'], ['Chen', 'Reyes', 'Lima']]) {
  test.describe(last, () => {
    test.beforeEach(({ page }) => page.goto('/admin/customer/'));
    test('search', async ({ page }) => {
      await expect(rows(page)).toHaveCount(5);
      await page.locator('input[name=search]').fill(last);
      await page.locator('input[name=search]').press('Enter');
      await expect(rows(page)).toHaveCount(4);
      await expect(rows(page).first()).toContainText(city);
      await rows(page).filter({ hasText: first }).getByTitle('View Record').click();
      await expect(page.getByRole('row', { name: 'City' })).toContainText(city);
    });
    test('sort and page', async ({ page }) => {
      await page.getByRole('link', { name: 'Last Name' }).click();
      await expect(rows(page).first()).toContainText('Lind');
      await page.getByRole('link', { name: '2', exact: true }).click();
      await expect(page.locator('.pagination .active')).toHaveText('2');
    });
    test('create, edit and delete', async ({ page }) => {
      await page.getByRole('link', { name: 'Create' }).click();
      await page.getByLabel('First Name').fill('Ines');
      await page.getByLabel('Last Name').fill('Moreau');
      await page.getByLabel('Email').fill('ines@moreau.test');
      await page.getByLabel('City').fill(city);
      await page.getByLabel('Newsletter').check();
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      await expect(page.locator('.alert')).toContainText('successfully created');
      await page.goto('/admin/customer/?search=Moreau');
      await rows(page).getByTitle('Edit Record').click();
      await expect(page.getByLabel('Newsletter')).toBeChecked();
      await page.getByLabel('Phone').fill('555 0100');
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      page.on('dialog', (dialog) => dialog.accept());
      await rows(page).getByTitle('Delete record').click();
      await expect(page.getByText('There are no items in the table.')).toBeVisible();
    });
    test('menu and dialog', async ({ page }) => {
      await page.getByText('Catalogue').click();
      await page.getByRole('link', { name: 'Product' }).click();
      await expect(rows(page)).toHaveCount(3);
      await page.getByTitle('Create New Record').click();
      await expect(page.locator('.modal-title')).toContainText('Create');
      await page.getByLabel('Stock').fill('7');
      await expect(page.getByLabel('Stock')).toHaveValue('7');
    });
  });
}`;
