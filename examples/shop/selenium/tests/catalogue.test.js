import assert from 'node:assert/strict';
import { visitShop } from './visit.js';

describe('the catalogue', () => {
  const shop = visitShop();
  beforeEach(() => shop.catalogue.open());

  it('lists every plant', async () => {
    assert.equal((await shop.catalogue.names()).length, 4);
  });

  it('finds a plant by name', async () => {
    await shop.catalogue.search('cactus');
    assert.deepEqual(await shop.catalogue.names(), ['Desert cactus']);
  });

  it('lists every plant again after a search', async () => {
    await shop.catalogue.search('cactus');
    await shop.catalogue.clearSearch();
    assert.equal((await shop.catalogue.names()).length, 4);
  });

  it('counts what is added', async () => {
    await shop.catalogue.add('Spring tulips');
    assert.equal(await shop.catalogue.cartCount(), '1');
  });
});
