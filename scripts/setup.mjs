// Makes a fresh clone ready: the packages, a browser and a build. Only what is missing is installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { checkout, chromiumOnPath, fail, installWithApt, playwrightCli, succeedsQuietly } from './setup-tools.mjs';

function hasPackages() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  // npm writes its own lock file last, so an interrupted install has none.
  const wanted = ['.package-lock.json', ...Object.keys({ ...dependencies, ...devDependencies })];
  return wanted.every((name) => existsSync(join(checkout, 'node_modules', name)));
}

async function playwrightHasBrowser() {
  const { chromium } = await import('@playwright/test');
  try {
    await (await chromium.launch()).close();
    return true;
  } catch {
    return false;
  }
}

async function getBrowser() {
  if (chromiumOnPath() || (await playwrightHasBrowser())) return true;
  console.log("No Chromium is on PATH. Downloading Playwright's.");
  // Playwright prints a stack trace for each of its attempts.
  const download = spawnSync(process.execPath, [playwrightCli, 'install', '--only-shell', 'chromium'], {
    encoding: 'utf8',
  });
  if (download.status === 0 && (await playwrightHasBrowser())) return true;
  const cause = /Error: (.*)/.exec(download.stderr + download.stdout)?.[1] ?? 'no reason was given';
  console.log(download.status === 0 ? 'The downloaded browser does not start.' : `The download failed: ${cause}`);
  return installWithApt('chromium');
}

if (!hasPackages()) {
  console.log('Installing packages.');
  const flags = ['--include=dev', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
  if (!succeedsQuietly('npm', ['ci', ...flags])) fail('npm ci failed.');
}
// SQLite is compiled while the browser is installed.
const sqlite = isBuiltin('node:sqlite')
  ? undefined
  : once(spawn(process.execPath, [join(checkout, 'scripts/build-sqlite.mjs')], { stdio: 'inherit' }), 'exit');
if (!succeedsQuietly(process.execPath, ['scripts/build.mjs'])) fail('The build failed.');
if (!(await getBrowser())) {
  fail(
    'No browser could be found or installed. Put a Chromium on PATH, or run: npx playwright install --with-deps chromium',
  );
}
const [status = 0] = (await sqlite) ?? [];
if (status !== 0) process.exit(1);
