// Makes a fresh clone ready: the packages, a browser and a build. Only what is missing is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, chromiumOnPath, fail, installWithApt, playwrightCli, succeeds } from './setup-tools.mjs';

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

if (hasPackages()) {
  if (!succeeds(process.execPath, ['scripts/build.mjs'])) fail('The build failed.');
} else {
  console.log('Installing packages. Where better-sqlite3 has to be compiled, this takes a minute or two.');
  // The prepare script builds.
  if (!succeeds('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'])) fail('npm ci failed.');
}
if (!(await getBrowser())) {
  fail(
    'No browser could be found or installed. Put a Chromium on PATH, or run: npx playwright install --with-deps chromium',
  );
}
