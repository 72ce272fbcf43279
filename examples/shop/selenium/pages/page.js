import { until } from 'selenium-webdriver';

const PATIENCE_MS = 5000;

export class Page {
  constructor(driver) {
    this.driver = driver;
  }

  find(locator) {
    return this.driver.wait(until.elementLocated(locator), PATIENCE_MS);
  }

  async text(locator) {
    return await this.find(locator).getText();
  }

  async fill(locator, text) {
    const field = await this.find(locator);
    await field.clear();
    await field.sendKeys(text);
  }

  /** Does something that loads the next page, and waits for that. */
  async leave(action) {
    const openedAt = () =>
      this.driver.executeScript('return document.readyState === "complete" && performance.timeOrigin');
    const before = await openedAt();
    await action();
    await this.driver.wait(
      async () => ![false, before].includes(await openedAt()),
      PATIENCE_MS,
      'Waiting for the next page',
      20,
    );
  }

  async follow(locator) {
    await this.leave(() => this.find(locator).click());
  }
}
