import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { packageRootOf } from '../events/package-root.js';
import { unlessThrown } from '../portable/errors.js';
import { configIn, foldersUp } from './folders.js';

const MOCHARC = ['js', 'cjs', 'mjs', 'yaml', 'yml', 'jsonc', 'json'].map((end) => `.mocharc.${end}`);
const WDIO_CONFIGS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((end) => `wdio.conf.${end}`);

/** A suite of Selenium's under Mocha, or one of WebdriverIO's. */
export interface WebDriverSuite {
  root: string;
  runner: 'Mocha' | 'WebdriverIO';
  /** Only `--config` can name one that is not called wdio.conf. */
  wdioConfig?: string | undefined;
}

/**
 * The WebDriver suite that a command is about, if any: the one that `--config` names, or else one that is nearer than any
 * Playwright config.
 */
export function findSuite(config: string | undefined): WebDriverSuite | undefined {
  const given = config === undefined ? undefined : resolve(config);
  if (given && !existsSync(given)) return undefined;
  if (given && statSync(given).isFile()) {
    const name = basename(given);
    if ([...MOCHARC, 'package.json'].includes(name)) return { root: dirname(given), runner: 'Mocha' };
    return isWdioConfig(given) ? ofWdio(dirname(given), given) : undefined;
  }
  const folders = given ? [given] : foldersUp();
  const nearest = folders.find((folder) => configIn(folder) || suiteIn(folder));
  if (nearest) return configIn(nearest) ? undefined : suiteIn(nearest);
  // Neither Playwright nor Mocha needs a config.
  const [root] = folders;
  return root && has(root, 'selenium-webdriver') && !has(root, '@playwright/test')
    ? { root, runner: 'Mocha' }
    : undefined;
}

function suiteIn(folder: string): WebDriverSuite | undefined {
  const wdioConfig = WDIO_CONFIGS.map((name) => join(folder, name)).find(existsSync);
  if (wdioConfig) return ofWdio(folder, wdioConfig);
  const manifest = textOf(join(folder, 'package.json'));
  const hasMocha = MOCHARC.some((name) => existsSync(join(folder, name)));
  if (manifest.includes('"selenium-webdriver"') || (hasMocha && has(folder, 'selenium-webdriver')))
    return { root: folder, runner: 'Mocha' };
  return manifest.includes('"@wdio/cli"') ? ofWdio(folder, undefined) : undefined;
}

/** Such as `wdio.android.conf.ts`, or `ios.conf.js`. A Playwright config may have any name too. */
function isWdioConfig(file: string): boolean {
  const name = basename(file);
  if (name.includes('playwright') || textOf(file).includes('@playwright/test')) return false;
  if (/wdio.*\.[cm]?[jt]s$/.test(name)) return true;
  return (
    /\.conf\.[cm]?[jt]s$/.test(name) &&
    textOf(join(packageRootOf(dirname(file)), 'package.json')).includes('"@wdio/cli"')
  );
}

const textOf = (file: string): string => unlessThrown(() => readFileSync(file, 'utf8')) ?? '';

const ofWdio = (folder: string, wdioConfig: string | undefined): WebDriverSuite => ({
  root: packageRootOf(folder),
  runner: 'WebdriverIO',
  wdioConfig,
});

const has = (folder: string, name: string): boolean =>
  unlessThrown(() => createRequire(join(folder, 'package.json')).resolve(name)) !== undefined;
