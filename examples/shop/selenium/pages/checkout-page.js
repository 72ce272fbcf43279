import { By } from 'selenium-webdriver';
import { Page } from './page.js';

const field = (label) => By.xpath(`//label[normalize-space()="${label}"]//input`);

export class CheckoutPage extends Page {
  async deliverTo(name, street, postcode) {
    await this.fill(field('Full name'), name);
    await this.fill(field('Street'), street);
    await this.fill(field('Postcode'), postcode);
  }

  async placeOrder() {
    await this.follow(By.xpath('//button[normalize-space()="Place order"]'));
  }
}
