export class Page {
  /** Does something that loads the next page, and waits for that. */
  async leave(action) {
    const openedAt = () => browser.execute(() => document.readyState === 'complete' && performance.timeOrigin);
    const before = await openedAt();
    await action();
    await browser.waitUntil(async () => ![false, before].includes(await openedAt()), { interval: 20 });
  }

  async follow(element) {
    await this.leave(() => element.click());
  }
}
