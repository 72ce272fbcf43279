import { catalogue } from '../pages/catalogue-page.js';

describe('the catalogue', () => {
  beforeEach(async () => {
    await catalogue.open();
  });

  it('lists every plant', async () => {
    await expect(catalogue.products).toBeElementsArrayOfSize(4);
  });

  it('finds a plant by name', async () => {
    await catalogue.search('cactus');
    expect(await catalogue.names()).toEqual(['Desert cactus']);
  });

  it('lists every plant again after a search', async () => {
    await catalogue.search('cactus');
    await catalogue.clearSearch();
    await expect(catalogue.products).toBeElementsArrayOfSize(4);
  });

  it('counts what is added', async () => {
    await catalogue.add('Spring tulips');
    await expect(catalogue.cartCount).toHaveText('1');
  });
});
