import type { Locator, Page } from '@playwright/test';

export class CartPage {
  readonly total: Locator;

  constructor(readonly page: Page) {
    this.total = page.locator('#total');
  }

  async open(): Promise<void> {
    await this.page.getByRole('link', { name: 'Cart', exact: true }).click();
  }

  async applyCoupon(code: string): Promise<void> {
    await this.page.getByPlaceholder('Coupon code').fill(code);
    await this.page.getByRole('button', { name: 'Apply' }).click();
  }

  async removeOnlyItem(): Promise<void> {
    await this.page.getByRole('button', { name: 'Remove' }).click();
  }

  async empty(): Promise<void> {
    await this.page.getByRole('button', { name: 'Empty cart' }).click();
  }

  async checkOut(): Promise<void> {
    await this.page.getByRole('link', { name: 'Checkout' }).click();
  }
}
