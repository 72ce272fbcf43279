import { defineConfig } from '@playwright/test';
import { withHeal } from 'playwright-heal/config';

const { CHROMIUM_PATH, FIREFOX_PATH } = process.env;

const config = defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  expect: { timeout: 3000 },
  reporter: 'list',
  // The server takes any free port, and Playwright passes its address on as SHOP_URL.
  webServer: { command: 'node app/server.mjs', wait: { stdout: /is at (?<shop_url>http\S+)/ } },
  use: {
    baseURL: process.env.SHOP_URL,
    actionTimeout: 3000,
    ...(FIREFOX_PATH
      ? { browserName: 'firefox', channel: 'moz-firefox', launchOptions: { executablePath: FIREFOX_PATH } }
      : { launchOptions: { executablePath: CHROMIUM_PATH || undefined, args: ['--disable-sync', '--disable-quic'] } }),
  },
});

// This is all that the suite knows of playwright-heal.
export default withHeal(config);
