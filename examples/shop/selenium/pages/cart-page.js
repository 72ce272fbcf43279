import { By } from 'selenium-webdriver';
import { Page } from './page.js';

const button = (name) => By.xpath(`//button[normalize-space()="${name}"]`);

export class CartPage extends Page {
  coupon = By.css('[placeholder="Coupon code"]');

  async open() {
    await this.follow(By.linkText('Cart'));
  }

  async total() {
    return await this.text(By.id('total'));
  }

  async applyCoupon(code) {
    await this.fill(this.coupon, code);
    await this.follow(button('Apply'));
  }

  async removeOnlyItem() {
    await this.follow(button('Remove'));
  }

  async empty() {
    await this.follow(button('Empty cart'));
  }

  async checkOut() {
    await this.follow(By.linkText('Checkout'));
  }
}
