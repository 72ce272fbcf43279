import { Page } from './page.js';

const button = (name) => $(`button=${name}`);

class CartPage extends Page {
  get coupon() {
    return $('[placeholder="Coupon code"]');
  }

  get total() {
    return $('#total');
  }

  async open() {
    await this.follow($('=Cart'));
  }

  async applyCoupon(code) {
    await this.coupon.setValue(code);
    await this.follow(button('Apply'));
  }

  async removeOnlyItem() {
    await this.follow(button('Remove'));
  }

  async empty() {
    await this.follow(button('Empty cart'));
  }

  async checkOut() {
    await this.follow($('=Checkout'));
  }
}

export const cart = new CartPage();
