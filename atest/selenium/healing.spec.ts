import { LEFT_ALONE, OBSTACLES, SEARCHES } from '../cases/selenium.js';
import { checkWebDriverCases } from '../harness/check-webdriver-cases.js';
import { test } from '../harness/fixtures.js';

test('each kind of search is healed, and patched in its own style', async ({ selenium }) => {
  await checkWebDriverCases(selenium, SEARCHES);
});

test('with BiDi, overlays, slow requests and errors of the page are told apart', async ({ selenium }) => {
  await checkWebDriverCases(selenium, OBSTACLES, { BIDI: '1' });
});

test('absence, caught errors, implicit waits, alerts and real bugs stay as they are', async ({ selenium }) => {
  await checkWebDriverCases(selenium, LEFT_ALONE);
});
