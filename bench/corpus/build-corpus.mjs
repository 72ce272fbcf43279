import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { chromiumOnPath } from '../../scripts/setup-tools.mjs';
import { upgrades } from './libraries/upgrades.mjs';
import { seededChanges } from './seeded/seeded-changes.mjs';

export const launchOptions = {
  executablePath: process.env.CHROMIUM_PATH || chromiumOnPath(),
  args: ['--disable-background-networking', '--disable-component-update'],
};

/** Writes the pairs of pages whose id matches `only` into `folder`, as `corpus run` reads them. Gives their cases. */
export async function buildCorpus(folder, { only, seed }) {
  const pairs = [...seededChanges, ...upgrades].filter(({ id }) => new RegExp(only).test(id));
  if (pairs.length === 0) throw new Error(`--only ${only} matches no pages. Their ids read like ${upgrades[0].id}.`);
  rmSync(folder, { recursive: true, force: true });
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    const all = [];
    for (const { id, build } of pairs) {
      const { oldHtml, newHtml, cases } = await build(page, seed);
      const pages = join(folder, id.replaceAll('/', '.'));
      mkdirSync(pages, { recursive: true });
      writeFileSync(join(pages, 'old.html'), oldHtml);
      writeFileSync(join(pages, 'new.html'), newHtml);
      writeFileSync(join(pages, 'cases.json'), JSON.stringify(cases, null, 2));
      all.push(...cases.map((testCase) => ({ ...testCase, pages })));
    }
    return all;
  } finally {
    await browser.close();
  }
}
