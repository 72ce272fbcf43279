import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { withHeal } from 'playwright-heal/wdio';

const { CHROMIUM_PATH, CHROMEDRIVER_PATH, SHOP_URL } = process.env;
let server;

// This call is all that the suite knows of playwright-heal.
export const config = withHeal({
  specs: ['tests/*.test.js'],
  framework: 'mocha',
  mochaOpts: { timeout: 30_000 },
  reporters: ['spec'],
  logLevel: 'silent',
  waitforTimeout: 3000,
  baseUrl: SHOP_URL,
  capabilities: [
    {
      browserName: 'chrome',
      'goog:chromeOptions': { binary: CHROMIUM_PATH, args: ['--headless', '--no-sandbox', '--disable-sync'] },
      'wdio:chromedriverOptions': { binary: CHROMEDRIVER_PATH },
    },
  ],

  // The server takes any free port, and the workers inherit its address.
  async onPrepare() {
    server = spawn(process.execPath, [fileURLToPath(new URL('../app/server.mjs', import.meta.url))]);
    [process.env.SHOP_URL] = /http\S+/.exec(await once(server.stdout, 'data'));
  },
  onComplete: () => server.kill(),
});
