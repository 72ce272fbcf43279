import { LEFT_ALONE, OBSTACLES, SEARCHES } from '../cases/selenium.js';
import { checkSeleniumCases } from '../harness/check-selenium-cases.js';
import { test } from '../harness/fixtures.js';

test('each kind of search is healed, and patched in its own style', async ({ selenium, site }) => {
  await checkSeleniumCases({ selenium, site }, SEARCHES);
});

test('with BiDi, overlays, slow requests and errors of the page are told apart', async ({ selenium, site }) => {
  await checkSeleniumCases({ selenium, site }, OBSTACLES, { BIDI: '1' });
});

test('absence, caught errors, implicit waits, alerts and real bugs stay as they are', async ({ selenium, site }) => {
  await checkSeleniumCases({ selenium, site }, LEFT_ALONE);
});
