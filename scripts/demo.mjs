// Takes five tests of the example shop through a release, in copies that git ignores. It needs scripts/setup.mjs first.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, chromiumOnPath, fail, onPath, playwrightCli } from './setup-tools.mjs';

const HEAL_CLI = 'node_modules/playwright-heal/dist/cli.js';
const demo = join(checkout, '.demo');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const announce = (text) => console.log(`\n━━ ${text}`);

const env = {
  // The demo shows the defaults, and must not reach a model that is set for some other project.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(HEAL_|SHOP_|GITHUB_ACTIONS)/.test(name))),
  CHROMIUM_PATH: process.env.CHROMIUM_PATH ?? onPath('chromium-headless-shell') ?? chromiumOnPath() ?? '',
};

/** A project with the shop's first release, and a git repository of its own. */
function copyShop(name) {
  const shop = join(demo, name);
  for (const entry of ['.gitignore', 'package.json', 'playwright.config.ts', 'app', 'pages', 'tests'])
    cpSync(join(checkout, 'examples/shop', entry), join(shop, entry), { recursive: true });
  // A copy, since Playwright would transpile a linked package. Playwright itself is found further up, in the checkout.
  for (const entry of ['package.json', ...readJson(checkout, 'package.json').files])
    cpSync(join(checkout, entry), join(shop, 'node_modules/playwright-heal', entry), { recursive: true });
  renameSync(join(shop, 'app/release-2.mjs'), join(demo, 'next-release.mjs'));
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: shop });
  commit(shop, 'Open the shop');
  return shop;
}

function commit(shop, message) {
  const settings = ['user.name=demo', 'user.email=demo@example.com', 'commit.gpgsign=false'].flatMap((it) => [
    '-c',
    it,
  ]);
  for (const args of [
    ['add', '.'],
    ['commit', '--quiet', '--no-verify', '-m', message],
  ])
    execFileSync('git', [...settings, ...args], { cwd: shop });
}

/** Runs a script in a shop, and ends the demo unless it exits with the status that is expected. */
const run = (shop, expected, ...args) =>
  new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: shop, env }, (error, stdout, stderr) => {
      const status = error?.code ?? 0;
      if (status !== expected) fail(`${stdout}${stderr}\n${args.join(' ')} exited with ${status}, not ${expected}.`);
      resolve({ stdout, stderr });
    });
  });

const test = (shop, expected) =>
  run(shop, expected, playwrightCli, 'test', '--grep=@demo', '--reporter=dot', '--workers=2');

const repair = async (shop, expected, ...args) =>
  JSON.parse((await run(shop, expected, HEAL_CLI, 'repair', '--yes', '--json', ...args)).stdout);

function showEdit({ file, line, hunk, review }) {
  console.log(`  ${file}:${line}`);
  if (review) console.log(`    ${review}`);
  for (const row of hunk.match(/^[+-].*/gm)) console.log(`    ${row[0]} ${row.slice(1).trim()}`);
}

rmSync(demo, { recursive: true, force: true });
const shop = copyShop('shop');
// It mostly waits for a delayed server, so it goes on beside the rest.
const race = repair(copyShop('race'), 0, '--flaky', '--', 'delivery');

announce('1. The suite is green, and the run records what each step finds and does.');
await test(shop, 0);
console.log(`  ${readJson(shop, 'heal-report/summary.json').tests.passed} tests passed.`);

announce('2. A release breaks all of them. The next run heals what is only renamed, and nothing else.');
renameSync(join(demo, 'next-release.mjs'), join(shop, 'app/release-1.mjs'));
commit(shop, 'Redesign the shop');
const { stderr } = await test(shop, 1);
console.log(stderr.slice(stderr.indexOf('playwright-heal:')).trimEnd());

announce('3. repair mends the flow that now asks first, proves the edit with healing off, and leaves the bug red.');
const { edits, left } = await repair(shop, 1, '--', 'reminders', '--workers=2');
edits.filter(({ written }) => written).forEach(showEdit);
console.log(`  Still failing: ${left.map(({ title }) => title).join(', ')}.`);

announce('4. A fifth test passes, but is flaky. repair --flaky delays the server until it fails, and mends it.');
(await race).edits.filter(({ written }) => written).forEach(showEdit);

console.log('\nThe report, with screenshots: .demo/shop/heal-report/index.html');
