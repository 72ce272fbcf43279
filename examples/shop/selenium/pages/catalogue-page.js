import { By, Key } from 'selenium-webdriver';
import { Page } from './page.js';

const PRODUCTS = By.className('product-card');
const SEARCH_BOX = By.id('search');
const SEARCH_BUTTON = By.xpath('//button[normalize-space()="Search"]');
const CART_COUNT = By.css('[data-testid="cart-count"]');

export class CataloguePage extends Page {
  constructor(driver, address) {
    super(driver);
    this.address = address;
  }

  async open() {
    await this.driver.get(this.address);
  }

  async names() {
    const products = await this.driver.findElements(PRODUCTS);
    return await Promise.all(products.map((product) => product.findElement(By.css('h2')).getText()));
  }

  async cartCount() {
    return await this.text(CART_COUNT);
  }

  async search(words) {
    await this.leave(() => this.fill(SEARCH_BOX, words + Key.ENTER));
  }

  async clearSearch() {
    await this.find(SEARCH_BOX).clear();
    await this.follow(SEARCH_BUTTON);
  }

  async add(name) {
    await this.follow(By.xpath(`//li[@class="product-card"][h2="${name}"]//button`));
  }
}
