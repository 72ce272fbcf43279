import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../corpus/build-corpus.mjs';
import { foldersOf, generate, isGenerated } from '../upgrades/generate.mjs';
import { score } from '../upgrades/score.mjs';
import { UPGRADES } from '../upgrades/upgrades.mjs';

/** The actions of the real upgrades that the rules do not heal, each with its twin. */
export async function upgradeCases(_, { half, only }) {
  const upgrades = UPGRADES.filter((upgrade) => upgrade.half === half && new RegExp(only).test(upgrade.name));
  if (upgrades.length === 0) return [];
  const browser = await chromium.launch(launchOptions);
  try {
    for (const upgrade of upgrades.filter((one) => !isGenerated(one))) await generate(browser, upgrade);
    const folders = upgrades.flatMap(foldersOf);
    const answers = await score(browser, folders);
    const unhealed = new Set(answers.filter(({ healed }) => !healed).map(({ id }) => id));
    const all = folders.flatMap((pages) =>
      JSON.parse(readFileSync(join(pages, 'cases.json'), 'utf8')).map((next) => ({ ...next, pages })),
    );
    // A live heal is judged by the element that it touches, and an assertion touches none.
    return all
      .filter(
        ({ id, action }) => unhealed.has(id) && unhealed.has(id.replace(/\/twin$/, '')) && !action.startsWith('to.'),
      )
      .map((next) => ({
        ...next,
        expected: next.sameControl ?? next.expected,
        group: next.id.split('/')[0],
        byRules: 'refused',
      }));
  } finally {
    await browser.close();
  }
}
