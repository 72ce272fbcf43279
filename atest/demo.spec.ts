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

test('the demo shows a heal, a bug that is caught by its effect, a repaired flow and a mended race', () => {
  const changesBefore = run('git', 'status', '--porcelain').stdout;
  const { status, stdout, stderr } = run(process.execPath, 'scripts/demo.mjs');
  expect(status, stdout + stderr).toBe(0);
  expect(run('git', 'status', '--porcelain').stdout).toBe(changesBefore);

  for (const line of [
    "getByPlaceholder('Coupon code') → getByPlaceholder('Discount code')",
    'The Remove button is gone from the row "Monstera".',
    'The click on "Save" no longer sends PUT /api/reminder.',
    'Still failing: saves a reminder.',
  ])
    expect(stdout).toContain(line);
  expect(inDemo('shop/heal-report/heal.patch')).toContain("'Discount code'");
  expect(inDemo('shop/tests/reminders.spec.ts')).toContain("{ name: 'Yes, delete' }).click();");
  expect(inDemo('race/tests/delivery.spec.ts')).toContain(
    ".click();\n  await expect(page.locator('#van')).toHaveText('tomorrow');",
  );
});
