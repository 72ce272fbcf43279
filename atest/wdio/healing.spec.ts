import { FRAMES, LEFT_ALONE, OBSTACLES, SEARCHES } from '../cases/wdio.js';
import { checkWebDriverCases } from '../harness/check-webdriver-cases.js';
import { test } from '../harness/fixtures.js';

test('each kind of search is healed, and patched in its own style', async ({ wdio }) => {
  await checkWebDriverCases(wdio, SEARCHES);
});

test('the same with no BiDi', { tag: '@long' }, async ({ wdio }) => {
  await checkWebDriverCases(wdio, { ...SEARCHES, ...FRAMES }, { CLASSIC: '1' });
});

test('overlays, slow requests and errors of the page are told apart', async ({ wdio }) => {
  await checkWebDriverCases(wdio, OBSTACLES);
});

test('absence, caught errors, alerts and real bugs stay as they are, with no BiDi', async ({ wdio }) => {
  await checkWebDriverCases(wdio, LEFT_ALONE, { CLASSIC: '1' });
});
