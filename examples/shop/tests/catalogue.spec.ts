import { expect, test } from './fixtures.js';

test.beforeEach(({ catalogue }) => catalogue.open());

test('lists every plant', async ({ catalogue }) => {
  await expect(catalogue.products).toHaveCount(4);
});

test('finds a plant by name', async ({ catalogue, page }) => {
  await catalogue.search('cactus');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Desert cactus']);
});

test('lists every plant again after a search', async ({ catalogue }) => {
  await catalogue.search('cactus');
  await expect(catalogue.products).toHaveCount(1);
  await catalogue.clearSearch();
  await expect(catalogue.products).toHaveCount(4);
});

test('counts what is added', async ({ catalogue }) => {
  await catalogue.add('Spring tulips');
  await expect(catalogue.cartCount).toHaveText('1');
});
