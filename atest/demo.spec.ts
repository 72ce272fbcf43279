import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { checkout } from '../scripts/setup-tools.mjs';
import { browserEnv } from './harness/browser.js';
import { innerEnv } from './harness/inner-env.js';

const env = { ...innerEnv, ...browserEnv };
const run = (command, ...args) => spawnSync(command, args, { cwd: checkout, env, encoding: 'utf8' });
const inDemo = (file) => readFileSync(join(checkout, '.demo', file), 'utf8');

test('the demo mends the flaky test, heals the drift, refuses the bug, and repairs the proposal', () => {
  const changesBefore = run('git', 'status', '--porcelain').stdout;
  const { status, stdout, stderr } = run(process.execPath, 'scripts/demo.mjs');
  expect(status, stdout + stderr).toBe(0);
  expect(run('git', 'status', '--porcelain').stdout).toBe(changesBefore);

  expect(inDemo('tests/delivery.spec.ts')).toContain(
    ".click();\n  await expect(page.locator('#van')).toHaveText('tomorrow');",
  );

  const { tests, findings } = JSON.parse(inDemo('heal-report/summary.json'));
  expect(tests).toEqual({ total: 10, passed: 8, healed: 7, failed: 2 });
  expect(findings.filter(({ outcome }) => outcome === 'refused').map(({ locator }) => locator)).toEqual([
    "getByRole('button', { name: 'Remove' })",
    "getByRole('button', { name: 'Search' })",
  ]);
  expect(stdout).toContain(inDemo('heal-report/heal.patch'));

  expect(stdout).toContain('mended 8 tests. 1 test still fails.');
  const pages = ['catalogue', 'cart', 'checkout'].map((name) => inDemo(`pages/${name}-page.ts`)).join('');
  const renamed = ['.product-tile', '#plant-search', 'cart-badge'];
  const reworded = ['Discount code', 'Continue to delivery', 'Postal code', 'Place your order', 'Look up'];
  for (const literal of [...renamed, ...reworded, 'Remove']) expect(pages).toContain(`'${literal}'`);
});
