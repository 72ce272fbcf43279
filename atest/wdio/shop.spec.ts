import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, onPath } from '../../scripts/setup-tools.mjs';
import { browserForSelenium } from '../harness/browser.js';
import { expect, test } from '../harness/fixtures.js';

test("the shop's WebdriverIO suite is recorded, healed, patched and repaired, and its bug is refused", {
  tag: '@long',
}, async ({ wdio }) => {
  test.slow();
  cpSync(join(checkout, 'examples/shop'), wdio.folder, { recursive: true });
  wdio.commit();
  const inShop = (SHOP_RELEASE) => ({
    cwd: 'wdio',
    env: { CHROMIUM_PATH: browserForSelenium, CHROMEDRIVER_PATH: onPath('chromedriver'), SHOP_RELEASE },
  });
  const summary = () => JSON.parse(wdio.read('wdio/heal-report/summary.json'));

  const green = await wdio.wdio(['wdio.conf.js'], inShop('1'));
  expect([green.code, summary().findings, summary().degraded], green.output).toEqual([0, [], []]);

  const changed = await wdio.wdio(['wdio.conf.js'], inShop('2'));
  const { tests, findings, degraded } = summary();
  expect(changed.stderr).toContain("healed      pages/catalogue-page.js:9  $('#search') → $('#plant-search')");
  expect([tests, degraded], changed.output).toEqual([{ total: 9, passed: 7, healed: 7, failed: 2 }, []]);
  const refused = findings.filter(({ outcome }) => outcome === 'refused');
  expect(refused.map(({ locator, proposal }) => [locator, Boolean(proposal)]).sort()).toEqual([
    ["$('button=Remove')", false],
    ["$('button=Search')", true],
  ]);
  expect((await wdio.cli(['gate'], inShop('2'))).code).toBe(1);

  const applied = await wdio.cli(['apply', '--yes'], inShop('2'));
  const patched = wdio.addedLines();
  expect(patched, applied.output).toEqual([
    `return $('[name="coupon"]');`,
    "await this.follow($('=Continue to delivery'));",
    "return $$('.product-tile');",
    "return $('#plant-search');",
    `return $('[data-testid="cart-badge"]');`,
    'await this.follow($(`//li[@class="product-tile"][h2="$' + '{name}"]//button`));',
    "await $('aria/Postal code').setValue(postcode);",
    "await this.follow($('button=Place your order'));",
  ]);
  wdio.git('checkout', '.');

  const repair = await wdio.cli(['repair', '--yes'], inShop('2'));
  expect([repair.code, repair.stdout], repair.output).toEqual([
    1,
    expect.stringContaining('mended 8 tests. 1 test still fails.'),
  ]);
  expect(wdio.addedLines().sort()).toEqual([...patched, "await this.follow($('button=Look up'));"].sort());
});
