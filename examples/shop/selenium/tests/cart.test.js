import assert from 'node:assert/strict';
import { By } from 'selenium-webdriver';
import { visitShop } from './visit.js';

describe('the cart', () => {
  const shop = visitShop();
  beforeEach(async () => {
    await shop.catalogue.open();
    await shop.catalogue.add('Monstera');
    await shop.cart.open();
  });

  it('shows the total', async () => {
    assert.equal(await shop.cart.total(), '$32.00');
  });

  it('takes a coupon', async () => {
    await shop.cart.applyCoupon('SPRING');
    assert.equal(await shop.cart.total(), '$28.80');
  });

  it('empties the cart', async () => {
    await shop.cart.empty();
    assert.match(await shop.cart.text(By.css('main')), /Your cart is empty/);
  });

  // Release 2 has lost the Remove button. A click on "Empty cart" in its place would pass this test and hide the bug.
  it('removes a plant', async () => {
    await shop.cart.removeOnlyItem();
    assert.match(await shop.cart.text(By.css('main')), /Your cart is empty/);
  });

  it('places an order', async () => {
    await shop.cart.checkOut();
    await shop.checkout.deliverTo('Test Customer', '1 Example Road', 'AB1 2CD');
    await shop.checkout.placeOrder();
    assert.equal(await shop.checkout.text(By.css('h1')), 'Thank you for your order');
  });
});
