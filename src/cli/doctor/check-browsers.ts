import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { BrowserType, PlaywrightWorkerOptions } from '@playwright/test';
import { firstLineOf, unlessThrown } from '../../portable/errors.js';
import { findBrowser } from '../find-browser.js';
import { STARTUP_MS } from '../locate-project.js';
import { type Check, verdictsOn } from './check.js';

export type BrowserUse = Partial<PlaywrightWorkerOptions>;
type Browsers = Record<PlaywrightWorkerOptions['browserName'], BrowserType>;

const { ok, problem } = verdictsOn('browser');

/** Starts each browser that the config asks for, or with no config whichever Chromium there is. */
export async function checkBrowsers(root: string, uses: BrowserUse[]): Promise<Check[]> {
  const browsers = unlessThrown((): Browsers => createRequire(join(root, 'package.json'))('@playwright/test'));
  if (!browsers) return []; // The check of Playwright has said so.
  const checks = new Map<string, Check>();
  const wanted: BrowserUse[] = uses.length > 0 ? uses : [{ launchOptions: findBrowser() }];
  for (const use of wanted) {
    const name = use.browserName ?? use.defaultBrowserType ?? 'chromium';
    const channel = use.channel ?? use.launchOptions?.channel;
    const key = JSON.stringify([name, channel, use.launchOptions?.executablePath, Boolean(use.connectOptions)]);
    if (!checks.has(key)) checks.set(key, await start(browsers[name], channel, use));
  }
  return [...checks.values()];
}

async function start(type: BrowserType, channel: string | undefined, use: BrowserUse): Promise<Check> {
  const name = channel ?? type.name();
  if (use.connectOptions) return ok(`${name} is on a remote server, and was not tried.`);
  try {
    const browser = await type.launch({ ...use.launchOptions, channel, headless: true, timeout: STARTUP_MS });
    await browser.close();
    return ok(`${name} ${browser.version()} starts.`);
  } catch (error) {
    const found = type.name() === 'chromium' && findBrowser({ PATH: process.env.PATH }).executablePath;
    const given = use.launchOptions?.executablePath;
    const install = `${given ? 'Remove executablePath and run' : 'Run'} "npx playwright install --with-deps ${name}"`;
    const other = found && found !== given ? `, or set use.launchOptions.executablePath to '${found}'` : '';
    return problem(`${name} does not start: ${firstLineOf(error)}`, `${install}${other}.`);
  }
}
