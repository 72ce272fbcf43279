import { test as base } from '@playwright/test';
import { CartPage } from '../pages/cart-page.js';
import { CataloguePage } from '../pages/catalogue-page.js';
import { CheckoutPage } from '../pages/checkout-page.js';

export { expect } from '@playwright/test';

export const test = base.extend<{ catalogue: CataloguePage; cart: CartPage; checkout: CheckoutPage }>({
  catalogue: ({ page }, use) => use(new CataloguePage(page)),
  cart: ({ page }, use) => use(new CartPage(page)),
  checkout: ({ page }, use) => use(new CheckoutPage(page)),
});
