import { copyFileSync, cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkout, chromiumOnPath, onPath } from '../setup-tools.mjs';
import { readJson, run, scratch } from './scratch.mjs';
import { documented } from './user-project.mjs';

/** Records, heals and verifies the shop's Selenium suite in a project with no Playwright. Gives the versions. */
export function seleniumJob({ tarball, packages, env }) {
  const shop = mkdtempSync(join(scratch, 'selenium-'));
  const folder = join(shop, 'selenium');
  cpSync(join(checkout, 'examples/shop'), shop, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  copyFileSync(tarball, join(folder, basename(tarball)));
  const browser = { CHROMIUM_PATH: chromiumOnPath(), CHROMEDRIVER_PATH: onPath('chromedriver') };
  const shell = (line, SHOP_RELEASE = '1') =>
    run(folder, ['sh', '-c', `${line} 2>&1`], { ...env, ...browser, SHOP_RELEASE });

  shell(`npm install -D ${packages.join(' ')} && ${documented('npm install -D ./')}`);
  if (existsSync(join(folder, 'node_modules/@playwright')))
    throw new Error('Playwright was installed with the package.');
  shell('npx mocha');
  const output = shell('npx mocha --parallel --jobs 2 || true', '2');
  const { tests, degraded } = readJson(folder, 'heal-report/summary.json');
  if (tests.healed !== 7 || tests.failed !== 2 || degraded.length > 0) throw new Error(output);
  shell('npx --no playwright-heal verify --allow-dirty', '2');
  const versionOf = (name) => `${name} ${readJson(folder, `node_modules/${name}/package.json`).version}`;
  return ['selenium-webdriver', 'mocha'].map(versionOf).join(', ');
}
