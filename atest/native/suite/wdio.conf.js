import { withHeal } from 'playwright-heal/wdio';

const { APPIUM_PORT, APP, RELEASE, PRESSED } = process.env;

export const config = withHeal({
  specs: ['notes.e2e.js'],
  hostname: '127.0.0.1',
  port: Number(APPIUM_PORT),
  connectionRetryTimeout: 30_000,
  logLevel: 'silent',
  reporters: ['spec'],
  waitforTimeout: 2000,
  framework: 'mocha',
  mochaOpts: { timeout: 90_000 },
  capabilities: [
    {
      platformName: 'Android',
      'appium:automationName': 'AtSpi',
      'appium:app': APP,
      'appium:appArguments': [RELEASE, PRESSED],
    },
  ],
});
