import { expect, test } from './fixtures.js';

test.beforeEach(async ({ catalogue, cart }) => {
  await catalogue.open();
  await catalogue.add('Monstera');
  await cart.open();
});

test('shows the total', async ({ cart }) => {
  await expect(cart.total).toHaveText('$32.00');
});

test('takes a coupon', { tag: '@demo' }, async ({ cart }) => {
  await cart.applyCoupon('SPRING');
  await expect(cart.total).toHaveText('$28.80');
});

test('empties the cart', async ({ cart, page }) => {
  await cart.empty();
  await expect(page.getByText('Your cart is empty')).toBeVisible();
});

// Release 2 has lost the Remove button. A click on "Empty cart" in its place would pass this test and hide the bug.
test('removes a plant', { tag: '@demo' }, async ({ cart, page }) => {
  await cart.removeOnlyItem();
  await expect(page.getByText('Your cart is empty')).toBeVisible();
});

test('places an order', async ({ cart, checkout, page }) => {
  await cart.checkOut();
  await checkout.deliverTo('Test Customer', '1 Example Road', 'AB1 2CD');
  await checkout.placeOrder();
  await expect(page.getByRole('heading', { name: 'Thank you for your order' })).toBeVisible();
});
