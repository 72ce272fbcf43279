import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { capture } from './capture.mjs';
import { openTab } from './frozen-page.mjs';
import { harvestedCases } from './harvested-cases.mjs';
import { writtenCases } from './written-cases.mjs';

const homeOf = ({ half }) => fileURLToPath(new URL(`generated/${half}`, import.meta.url));
const stampOf = (upgrade) => join(homeOf(upgrade), `${upgrade.name}.done`);
/** Harvested cases need pages with the keys withheld, and written ones the pages as they are. */
const folderOf = (upgrade, state, kind) =>
  join(homeOf(upgrade), `${upgrade.name}-${state}${kind === 'harvested' ? '-harvested' : ''}`);

export const KINDS = ['written', 'harvested'];
export const isGenerated = (upgrade) => existsSync(stampOf(upgrade));

export const foldersOf = (upgrade) =>
  Object.keys(upgrade.states)
    .flatMap((state) => KINDS.map((kind) => folderOf(upgrade, state, kind)))
    .filter((folder) => existsSync(folder));

/** Writes an upgrade's pages and cases as `corpus run` reads them. A case's id reads `upgrade/kind/state/target`. */
export async function generate(browser, upgrade) {
  const [before, after] = [await capture(browser, upgrade, 'old'), await capture(browser, upgrade, 'new')];
  for (const path of [stampOf(upgrade), ...foldersOf(upgrade)]) rmSync(path, { recursive: true, force: true });
  const page = await openTab(browser);
  const harvest = { moreKeys: upgrade.moreKeys, taken: new Set() };
  for (const [state, { written }] of Object.entries(upgrade.states)) {
    const frozen = { old: before[state], new: after[state] };
    const idOf = (kind) => `${upgrade.name}/${kind}/${state}`;
    write(folderOf(upgrade, state, 'written'), await writtenCases(page, idOf('written'), written, frozen));
    write(folderOf(upgrade, state, 'harvested'), await harvestedCases(page, idOf('harvested'), frozen, harvest));
  }
  await page.context().close();
  writeFileSync(stampOf(upgrade), `${upgrade.title}\n`);
}

function write(folder, { oldHtml, newHtml, cases = [] } = {}) {
  if (cases.length === 0) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'old.html'), oldHtml);
  writeFileSync(join(folder, 'new.html'), newHtml);
  writeFileSync(join(folder, 'cases.json'), JSON.stringify(cases, null, 2));
}
