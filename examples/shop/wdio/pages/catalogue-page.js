import { Page } from './page.js';

class CataloguePage extends Page {
  get products() {
    return $$('.product-card');
  }

  get searchBox() {
    return $('#search');
  }

  get cartCount() {
    return $('[data-testid="cart-count"]');
  }

  async open() {
    await browser.deleteAllCookies();
    await browser.url('/');
  }

  async names() {
    return await this.products.map((product) => product.$('h2').getText());
  }

  async search(words) {
    await this.leave(() => this.searchBox.setValue(`${words}\n`));
  }

  async clearSearch() {
    await this.searchBox.clearValue();
    await this.follow($('button=Search'));
  }

  async add(name) {
    await this.follow($(`//li[@class="product-card"][h2="${name}"]//button`));
  }
}

export const catalogue = new CataloguePage();
