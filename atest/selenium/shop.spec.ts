import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, onPath } from '../../scripts/setup-tools.mjs';
import { browserForSelenium } from '../harness/browser.js';
import { expect, test } from '../harness/fixtures.js';

test("the shop's Selenium suite is recorded, healed, patched and repaired, and its bug is refused", {
  tag: '@long',
}, async ({ project }) => {
  test.slow();
  rmSync(project.path('playwright.config.ts'));
  cpSync(join(checkout, 'examples/shop'), project.folder, { recursive: true });
  project.commit();
  const inShop = (release, more) => ({
    cwd: 'selenium',
    env: {
      CHROMIUM_PATH: browserForSelenium,
      CHROMEDRIVER_PATH: onPath('chromedriver'),
      SHOP_RELEASE: release,
      ...more,
    },
  });
  const mocha = (args, options) => project.start(project.resolve('mocha/bin/mocha.js'), args, options).done;
  const summary = () => JSON.parse(project.read('selenium/heal-report/summary.json'));

  const green = await mocha([], inShop('1'));
  expect([green.code, green.stderr], green.output).toEqual([0, '']);

  const changed = await mocha(['--parallel', '--jobs=2'], inShop('2'));
  const { tests, findings, degraded } = summary();
  expect(changed.stderr).toContain("healed      pages/catalogue-page.js:5  By.id('search') → By.id('plant-search')");
  expect([tests, degraded], changed.output).toEqual([{ total: 9, passed: 7, healed: 7, failed: 2 }, []]);
  const refused = findings.filter(({ outcome }) => outcome === 'refused');
  expect(refused.map(({ locator, proposal }) => [locator, Boolean(proposal)]).sort()).toEqual([
    [`By.xpath('//button[normalize-space()="Remove"]')`, false],
    [`By.xpath('//button[normalize-space()="Search"]')`, true],
  ]);
  expect((await project.cli(['gate'], inShop('2'))).code).toBe(1);

  project.git('apply', 'selenium/heal-report/heal.patch');
  const patched = project.addedLines();
  expect(patched).toEqual([
    `coupon = By.css('[name="coupon"]');`,
    "await this.follow(By.linkText('Continue to delivery'));",
    "const PRODUCTS = By.className('product-tile');",
    "const SEARCH_BOX = By.id('plant-search');",
    `const CART_COUNT = By.css('[data-testid="cart-badge"]');`,
    'await this.follow(By.xpath(`//li[@class="product-tile"][h2="$' + '{name}"]//button`));',
    "await this.fill(field('Postal code'), postcode);",
    `await this.follow(By.xpath('//button[normalize-space()="Place your order"]'));`,
  ]);
  project.git('checkout', '.');

  const repair = await project.cli(['repair', '--yes', '--', '--parallel', '--jobs=2'], inShop('2'));
  expect([repair.code, repair.stdout], repair.output).toEqual([
    1,
    expect.stringContaining('mended 8 tests. 1 test still fails.'),
  ]);
  expect(project.addedLines().sort()).toEqual(
    [...patched, `const SEARCH_BUTTON = By.xpath('//button[normalize-space()="Look up"]');`].sort(),
  );
});
