import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkout, chromiumOnPath } from '../setup-tools.mjs';
import { readJson, run, scratch } from './scratch.mjs';

const gitUrl = `git+${pathToFileURL(checkout)}#${run(checkout, ['git', 'rev-parse', 'HEAD']).trim()}`;

/** The manual's command that starts with these words. */
export function documented(start) {
  const manual = ['README.md', 'docs/install.md'].map((file) => readFileSync(join(checkout, file), 'utf8')).join('');
  const line = manual.split('\n').find((each) => each.startsWith(start));
  if (!line) throw new Error(`The manual has no command that starts with "${start}".`);
  return line.replace(/\s+#.*/, '').replace('git+<URL>', gitUrl);
}

const MANAGERS = {
  npm: { add: 'npm install -D', exec: 'npx --no' },
  pnpm: { add: 'pnpm add -D', exec: 'pnpm exec' },
  yarn: { add: 'yarn add -D', exec: 'yarn run' },
};

const CONFIG = `import { defineConfig } from '@playwright/test';

export default defineConfig({
  use: { heal: { early: true }, launchOptions: { executablePath: ${JSON.stringify(chromiumOnPath())} } },
});
`;
const STOCK_SPEC = `import { test } from '@playwright/test';
test('saves', async ({ page }) => {
  await page.setContent('<button id="' + process.env.ID + '">Save</button>');
  await page.locator('#save').click();
});
`;
const IMPORTING_SPEC = `import { expect, test, withoutHealing } from 'playwright-heal';
// @ts-expect-error: the option has its type, so this is refused
if (!test) test.use({ heal: { mode: 'loud' } });
test('shows', ({ page }) => withoutHealing(() => expect(page.locator('body')).toBeEmpty()));
`;

/** A team's project that has Playwright, the tarball, and nothing else of ours. */
export class UserProject {
  folder = mkdtempSync(join(scratch, 'project-'));

  constructor({ tarball, manager = 'npm', type = 'module', playwright = 'latest', env = {}, files = {} }) {
    Object.assign(this, { env, ...MANAGERS[manager] });
    const sources = { 'playwright.config.ts': CONFIG, 'a.spec.ts': STOCK_SPEC, 'b.spec.ts': IMPORTING_SPEC };
    const all = { 'package.json': JSON.stringify({ private: true, type }), ...sources, ...files };
    for (const [file, text] of Object.entries(all)) writeFileSync(join(this.folder, file), text);
    copyFileSync(tarball, join(this.folder, basename(tarball)));
    this.shell('git init --quiet');
    this.shell(`${this.add} @playwright/test@${playwright} @types/node@20`);
  }

  shell = (line, env) => run(this.folder, ['sh', '-c', `${line} 2>&1`], { ...this.env, ...env });

  /** Runs the tests on a page whose button has this id, and gives the summary. */
  test(ID) {
    const output = this.shell(`${this.exec} playwright test`, { ID });
    if (/Warning.*SQLite/.test(output)) throw new Error(`The run printed a warning:\n${output}`);
    return readJson(this.folder, 'heal-report/summary.json');
  }

  init() {
    this.shell(documented('npx --no playwright-heal init').replace('npx --no', this.exec));
  }

  checkTypes() {
    const tsc = `node ${join(checkout, 'node_modules/typescript/bin/tsc')} --noEmit --strict --types node --module node16`;
    // Apart, since either import must bring the type of the option.
    for (const file of ['playwright.config.ts', 'b.spec.ts']) this.shell(`${tsc} ${file}`);
  }

  /** Records, heals, gates and patches. Gives the versions that it did so with. */
  mainJob() {
    this.test('save');
    const { healed, degraded } = this.test('store');
    if (healed !== 1 || degraded.length > 0) throw new Error(`${healed} heals; degraded: ${JSON.stringify(degraded)}`);
    this.shell(`${this.exec} playwright-heal gate --max-heals 1`);
    this.shell(`${this.exec} playwright-heal doctor`, { ID: 'store' });
    this.shell('git apply heal-report/heal.patch');
    this.shell(`${this.exec} playwright test`, { ID: 'store', HEAL_MODE: 'off' });
    const [manager] = this.add.split(' ');
    return `Node ${this.shell('node --version').trim()}, ${manager} ${this.shell(`${manager} --version`).trim().split('\n').at(-1)}`;
  }
}
