import type { Locator, Page } from '@playwright/test';

export class CataloguePage {
  readonly products: Locator;
  readonly searchBox: Locator;
  readonly cartCount: Locator;

  constructor(readonly page: Page) {
    this.products = page.locator('.product-card');
    this.searchBox = page.locator('#search');
    this.cartCount = page.getByTestId('cart-count');
  }

  async open(): Promise<void> {
    await this.page.goto('/');
  }

  async search(words: string): Promise<void> {
    await this.searchBox.fill(words);
    await this.searchBox.press('Enter');
  }

  async clearSearch(): Promise<void> {
    await this.searchBox.clear();
    await this.page.getByRole('button', { name: 'Search' }).click();
  }

  async add(name: string): Promise<void> {
    await this.products.filter({ hasText: name }).getByRole('button', { name: 'Add to cart' }).click();
  }
}
