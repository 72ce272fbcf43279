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

function runInShop(release, ...command) {
  // The demo shows the defaults, and must not reach a model that is set for some other project.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('HEAL_'));
  const env = {
    ...Object.fromEntries(inherited),
    SHOP_RELEASE: release,
    CHROMIUM_PATH: process.env.CHROMIUM_PATH ?? chromiumOnPath() ?? '',
  };
  succeeds(process.execPath, command, { cwd: shop, env });
}

function runSuite(release) {
  runInShop(release, playwrightCli, 'test');
  if (!existsSync(join(shop, 'heal-report/summary.json'))) fail('The run left no summary. Its output is above.');
  return readJson(shop, 'heal-report/summary.json');
}

// The copy has no commit, so all its files count as uncommitted.
const repair = (release, ...args) =>
  runInShop(release, 'node_modules/playwright-heal/dist/cli.js', 'repair', '--yes', '--allow-dirty', ...args);

copyShop();

announce('1. Release 1: the suite is green, and what each locator finds is recorded.');
if (runSuite('1').status !== 'passed') fail('The suite should have passed on release 1.');

announce('2. One of the green tests is flaky. repair --flaky delays the server until it fails, and mends it.');
repair('1', '--flaky', '--', 'delivery');
if (readFileSync(join(shop, 'tests/delivery.spec.ts'), 'utf8').includes('waitForTimeout'))
  fail('repair should have replaced the sleep.');

announce('3. Release 2: seven locators are stale, a button is reworded, and there is a bug. Two tests should fail.');
const { tests, findings, fixes } = runSuite('2');
const refusals = findings.filter(({ outcome }) => outcome === 'refused');
const [bug, proposed] = [refusals.find(({ proposal }) => !proposal), refusals.find(({ proposal }) => proposal)];
if (tests.failed !== 2 || !bug || !proposed || fixes.total === 0) {
  fail(
    `Expected two failed tests, two refusals and a patch, but got ${tests.failed}, ${refusals.length} and ${fixes.total} fixes.`,
  );
}

announce('4. The bug is refused: the cart has lost its Remove button.');
console.log(`${bug.locator}\n${bug.reason}`);

announce(`5. ${tests.healed} of ${tests.total} tests were healed, and the patch updates their page objects.`);
console.log(readFileSync(join(shop, 'heal-report/heal.patch'), 'utf8'));

announce(
  '6. The reworded button was only proposed. repair tries it, proves every edit with healing off, and writes them.',
);
repair('2', '--last-failed');
if (!readFileSync(join(shop, 'pages/catalogue-page.ts'), 'utf8').includes('Look up'))
  fail('repair should have written the proposal.');
console.log(`
Only the test that found a real bug still fails.

  See the report of the run:  .demo/heal-report/index.html
  See what repair wrote:      .demo/heal-report/repair.md`);
