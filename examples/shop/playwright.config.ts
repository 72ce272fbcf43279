import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  expect: { timeout: 3000 },
  reporter: [['list'], ['playwright-heal/reporter']],
  // The server takes any free port, and Playwright passes its address on as SHOP_URL.
  webServer: { command: 'node app/server.mjs', wait: { stdout: /is at (?<shop_url>http\S+)/ } },
  use: {
    baseURL: process.env.SHOP_URL,
    actionTimeout: 3000,
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: ['--disable-sync', '--disable-quic'],
    },
  },
});
