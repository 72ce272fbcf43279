import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { loadInternals } from '../load-internals.mjs';
import { browser as executablePath } from './workspace.mjs';

const INTERNALS = `export { matchOnPage } from './src/engine/relocate/match-on-page.ts';
export { toRecord } from './src/match/evidence/element-record.ts';
export { PlaywrightDriver } from './src/fixtures/driver/playwright-driver.ts';`;
const STALE = '#a-save-amber-amber-amber-delta';
const CLICK = { purpose: { need: 'click', visible: true, asserts: false, readsText: false }, list: false };
const TEST = { matchSettings: { testIdAttributes: [], healsRewording: false } };

/** Times matching alone: reading the page, bringing it to Node, and deciding. A step's waits would flatter the ratio. */
export async function openMatcher(workspace) {
  const dist = join(workspace.folder, 'node_modules/playwright-heal/dist');
  const { matchOnPage, toRecord, PlaywrightDriver } = await loadInternals(INTERNALS, dist);
  const browser = await chromium.launch({ executablePath });
  return {
    close: () => browser.close(),
    async time(elements) {
      const page = await browser.newPage();
      const driver = new PlaywrightDriver(page.mainFrame(), (calls) => calls(), console.error);
      await page.goto(`${workspace.url}/?elements=50&prefix=a`);
      const { capture, skeleton } = await driver.probe(STALE, 'look', { unless: '' });
      const record = toRecord(capture, [], () => skeleton.nodes);
      await page.goto(`${workspace.url}/?elements=${elements}&prefix=b`);
      await page.locator('h1').boundingBox();
      const start = performance.now();
      const { verdict } = await matchOnPage({ driver, step: CLICK, test: TEST }, STALE, record);
      const ms = performance.now() - start;
      await page.close();
      if (verdict.elements?.[0].attrs.id !== STALE.replace('#a', 'b'))
        throw new Error(`No match at ${elements} elements.`);
      return { ms };
    },
  };
}
