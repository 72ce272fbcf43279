// Runs the example shop's suite on both releases, in a copy that git ignores. It needs scripts/setup.mjs first.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, chromiumOnPath, fail, playwrightCli, succeeds } from './setup-tools.mjs';

const shop = join(checkout, '.demo');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const announce = (text) => console.log(`\n━━ ${text}\n`);

function copyShop() {
  rmSync(shop, { recursive: true, force: true });
  cpSync(join(checkout, 'examples/shop'), shop, { recursive: true });
  // A copy, since Playwright would transpile a linked package. Playwright itself is found further up, in the checkout.
  for (const entry of ['package.json', ...readJson(checkout, 'package.json').files]) {
    cpSync(join(checkout, entry), join(shop, 'node_modules/playwright-heal', entry), { recursive: true });
  }
  // A patch's paths start at the root of the repository, which would otherwise be the checkout.
  succeeds('git', ['init', '--quiet', '--initial-branch=main'], { cwd: shop });
}

function runSuite(release) {
  // The demo shows the defaults, and must not reach a model that is set for some other project.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('HEAL_'));
  const env = {
    ...Object.fromEntries(inherited),
    SHOP_RELEASE: release,
    CHROMIUM_PATH: process.env.CHROMIUM_PATH ?? chromiumOnPath() ?? '',
  };
  succeeds(process.execPath, [playwrightCli, 'test'], { cwd: shop, env });
  if (!existsSync(join(shop, 'heal-report/summary.json'))) fail('The run left no summary. Its output is above.');
  return readJson(shop, 'heal-report/summary.json');
}

copyShop();

announce('1. Release 1: the suite is green, and what each locator finds is recorded.');
if (runSuite('1').status !== 'passed') fail('The suite should have passed on release 1.');

announce('2. Release 2: seven locators are stale, and there is one real bug. One test should fail.');
const { tests, findings, fixes } = runSuite('2');
const refusals = findings.filter(({ outcome }) => outcome === 'refused');
if (tests.failed !== 1 || refusals.length !== 1 || fixes.total === 0) {
  fail(
    `Expected one failed test, one refusal and a patch, but got ${tests.failed}, ${refusals.length} and ${fixes.total} fixes.`,
  );
}

announce('3. The bug is refused: the cart has lost its Remove button.');
console.log(`${refusals[0].locator}\n${refusals[0].reason}`);

announce('4. The patch updates the page objects.');
console.log(readFileSync(join(shop, 'heal-report/heal.patch'), 'utf8'));
console.log(`${tests.healed} of ${tests.total} tests were healed, and the one that found a real bug still fails.

  See the report:   .demo/heal-report/index.html
  Apply the patch:  git -C .demo apply heal-report/heal.patch`);
