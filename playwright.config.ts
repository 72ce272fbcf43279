import { defineConfig } from '@playwright/test';
import { launchOptions } from './atest/harness/browser.js';

const SLOWEST = /[\\/](demo|differential|healing|learn|moves|shared-cases|transparency)\.spec\.ts$/;

// Each test here starts a Playwright run of its own, which mostly waits: more workers than cores pay off.
export default defineConfig({
  testDir: 'atest',
  globalSetup: './atest/harness/install.ts',
  timeout: 240_000,
  workers: 4,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // The slowest start first, so that the run does not end on one of them while a core is idle.
  projects: [{ testMatch: SLOWEST }, { testIgnore: SLOWEST }],
  use: { launchOptions },
});
