import type { Page } from '@playwright/test';

export class CheckoutPage {
  constructor(readonly page: Page) {}

  async deliverTo(name: string, street: string, postcode: string): Promise<void> {
    await this.page.getByLabel('Full name').fill(name);
    await this.page.getByLabel('Street').fill(street);
    await this.page.getByLabel('Postcode').fill(postcode);
  }

  async placeOrder(): Promise<void> {
    await this.page.getByRole('button', { name: 'Place order' }).click();
  }
}
