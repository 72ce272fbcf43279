// This import and the reporter in the config are all that the suite knows of playwright-heal.
import { test as base } from 'playwright-heal';
import { CartPage } from '../pages/cart-page.js';
import { CataloguePage } from '../pages/catalogue-page.js';
import { CheckoutPage } from '../pages/checkout-page.js';

export { expect } from 'playwright-heal';

export const test = base.extend<{ catalogue: CataloguePage; cart: CartPage; checkout: CheckoutPage }>({
  catalogue: ({ page }, use) => use(new CataloguePage(page)),
  cart: ({ page }, use) => use(new CartPage(page)),
  checkout: ({ page }, use) => use(new CheckoutPage(page)),
});
