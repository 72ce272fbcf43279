import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { loadInternals } from '../load-internals.mjs';
import { browser as executablePath } from './workspace.mjs';

const INTERNALS = `export { matchOnPage } from './src/locate/match-on-page.ts';
export { alternativesFor } from './src/locate/write/write-selectors.ts';
export { readPage } from './src/driver/questions.ts';
export { toRecord } from './src/match/element-record.ts';
export { PlaywrightDriver } from './src/fixtures/driver/playwright-driver.ts';`;
const STALE = '#a-save-amber-amber-amber-delta';
const CLICK = {
  selector: STALE,
  purpose: { need: 'click', visible: true, asserts: false, readsText: false },
  list: false,
};
const TEST = { matchSettings: { testIdAttributes: [], healsRewording: false }, typed: { bringsData: () => false } };

/**
 * Measures the work of a heal: reading the page and deciding (`matching`), and with new selectors checked (`healing`).
 * `reading` is the snapshot and its facts alone.
 * Each is the CPU time of this process and of the page's thread, in milliseconds. A step's waits would flatter a ratio.
 */
export async function openMatcher(workspace) {
  const dist = join(workspace.folder, 'node_modules/playwright-heal/dist');
  const { matchOnPage, alternativesFor, readPage, toRecord, PlaywrightDriver } = await loadInternals(INTERNALS, dist);
  const browser = await chromium.launch({ executablePath });
  return {
    close: () => browser.close(),
    async time(elements) {
      const page = await browser.newPage();
      const driver = new PlaywrightDriver(page.mainFrame(), (calls) => calls(), console.error);
      await page.goto(`${workspace.url}/?elements=${elements}&prefix=a`);
      const { capture, skeleton } = await driver.look(STALE, { unless: '' });
      const record = toRecord(capture, [], () => skeleton.nodes);
      const drift = async () => {
        await page.goto(`${workspace.url}/?elements=${elements}&prefix=b`);
        await page.locator('h1').boundingBox();
        return cpuClockOf(page);
      };
      const asker = { driver, step: CLICK, test: TEST };
      const spent = await drift();
      const { chosen, ...match } = await matchOnPage(asker, STALE, record);
      const matching = await spent();
      const [best] = await alternativesFor(asker, match, chosen.elements, record);
      const healing = await spent();
      const spentAgain = await drift();
      await readPage(driver, []);
      const reading = await spentAgain();
      await page.close();
      if (best?.selector !== STALE.replace('#a', '#b')) throw new Error(`No heal at ${elements} elements.`);
      return { reading, matching, healing };
    },
  };
}

async function cpuClockOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000 + 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  const start = await read();
  return async () => (await read()) - start;
}
