import { cart } from '../pages/cart-page.js';
import { catalogue } from '../pages/catalogue-page.js';
import { checkout } from '../pages/checkout-page.js';

describe('the cart', () => {
  beforeEach(async () => {
    await catalogue.open();
    await catalogue.add('Monstera');
    await cart.open();
  });

  it('shows the total', async () => {
    await expect(cart.total).toHaveText('$32.00');
  });

  it('takes a coupon', async () => {
    await cart.applyCoupon('SPRING');
    await expect(cart.total).toHaveText('$28.80');
  });

  it('empties the cart', async () => {
    await cart.empty();
    await expect($('main')).toHaveText(expect.stringContaining('Your cart is empty'));
  });

  // Release 2 has lost the Remove button. A click on "Empty cart" in its place would pass this test and hide the bug.
  it('removes a plant', async () => {
    await cart.removeOnlyItem();
    await expect($('main')).toHaveText(expect.stringContaining('Your cart is empty'));
  });

  it('places an order', async () => {
    await cart.checkOut();
    await checkout.deliverTo('Test Customer', '1 Example Road', 'AB1 2CD');
    await checkout.placeOrder();
    await expect($('h1')).toHaveText('Thank you for your order');
  });
});
