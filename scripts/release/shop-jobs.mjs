// The shop's Selenium and WebdriverIO suites, each in a project with no Playwright.
import { spawn } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkout, chromiumOnPath, installWithApt, onPath } from '../setup-tools.mjs';
import { readJson, run, scratch } from './scratch.mjs';
import { documented } from './user-project.mjs';

const WEBKIT_PORT = 4471;

/** Records, heals and verifies the suite in one of the shop's folders. Gives the folder, and the versions of two packages. */
function shopJob(name, { tarball, packages, env, green, changed = green }) {
  const shop = mkdtempSync(join(scratch, `${name}-`));
  const folder = join(shop, name);
  cpSync(join(checkout, 'examples/shop'), shop, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  copyFileSync(tarball, join(folder, basename(tarball)));
  const browser = { CHROMIUM_PATH: chromiumOnPath(), CHROMEDRIVER_PATH: onPath('chromedriver') };
  const shell = (line, SHOP_RELEASE = '1') =>
    run(folder, ['sh', '-c', `${line} 2>&1`], { ...env, ...browser, SHOP_RELEASE });

  shell(`npm install -D ${packages.join(' ')} && ${documented('npm install -D ./')}`);
  if (existsSync(join(folder, 'node_modules/@playwright')))
    throw new Error('Playwright was installed with the package.');
  shell(green);
  const output = shell(`${changed} || true`, '2');
  const { tests, degraded } = readJson(folder, 'heal-report/summary.json');
  if (tests.healed !== 7 || tests.failed !== 2 || degraded.length > 0) throw new Error(output);
  shell('npx --no playwright-heal verify --allow-dirty', '2');
  const versionOf = (name) => `${name} ${readJson(folder, `node_modules/${name}/package.json`).version}`;
  const names = packages.slice(0, 2).map((wanted) => wanted.replace(/(?<=.)@.*/, ''));
  return { folder, versions: names.map(versionOf).join(', ') };
}

export const seleniumJob = (options) =>
  shopJob('selenium', { green: 'npx mocha', changed: 'npx mocha --parallel --jobs 2', ...options }).versions;

/** Selenium's own variables send the same suite to WebKitGTK's driver, which has one session at a time. */
export function webkitJob(options) {
  if (!(onPath('WebKitWebDriver') && onPath('xvfb-run')) && !installWithApt('webkit2gtk-driver', 'xvfb', 'xauth'))
    throw new Error("It needs Debian's webkit2gtk-driver, xvfb and xauth.");
  const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', `--port=${WEBKIT_PORT}`], {
    detached: true,
    stdio: 'ignore',
  });
  const env = { SELENIUM_BROWSER: 'MiniBrowser', SELENIUM_REMOTE_URL: `http://127.0.0.1:${WEBKIT_PORT}` };
  try {
    return seleniumJob({ ...options, env, changed: 'npx mocha' });
  } finally {
    process.kill(-driver.pid);
  }
}

/** Also runs the project's own tests of WebdriverIO under Mocha against that version. */
export function wdioJob({ version, ...options }) {
  const names = ['cli', 'local-runner', 'mocha-framework', 'spec-reporter'];
  const packages = names.map((name) => `@wdio/${name}@${version}`);
  const { folder, versions } = shopJob('wdio', { ...options, packages, green: 'npx wdio run wdio.conf.js' });
  const tests = [
    'wdio/healing',
    'wdio/running',
    'wdio/transparency',
    'native',
    '--grep-invert=under (jasmine|cucumber)',
    '--workers=2',
  ];
  run(checkout, ['npx', 'playwright', 'test', ...tests], { ...options.env, ATEST_WDIO: folder });
  return versions;
}
