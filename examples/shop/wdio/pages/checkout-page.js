import { Page } from './page.js';

class CheckoutPage extends Page {
  async deliverTo(name, street, postcode) {
    await $('aria/Full name').setValue(name);
    await $('aria/Street').setValue(street);
    await $('aria/Postcode').setValue(postcode);
  }

  async placeOrder() {
    await this.follow($('button=Place order'));
  }
}

export const checkout = new CheckoutPage();
