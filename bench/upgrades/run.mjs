// Scores the rules on real upgrades of applications and component frameworks.
// Usage: node bench/upgrades/run.mjs [--half open|sealed] [--only REGEXP] [--rebuild] [--cases] [--cli PATH]
// The open half is for tuning. The sealed half only measures: its cases are never listed, and should not be read.
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { fail } from '../../scripts/setup-tools.mjs';
import { launchOptions } from '../corpus/build-corpus.mjs';
import { foldersOf, generate, isGenerated } from './generate.mjs';
import { LEGEND, printCalibration, printCounts, printMisses } from './report.mjs';
import { score } from './score.mjs';
import { UPGRADES } from './upgrades.mjs';

const { values } = parseArgs({
  options: {
    half: { type: 'string' },
    only: { type: 'string', default: '' },
    rebuild: { type: 'boolean', default: false },
    cases: { type: 'boolean', default: false },
    cli: { type: 'string' },
  },
});
if (![undefined, 'open', 'sealed'].includes(values.half)) fail('--half takes open or sealed.');
if (values.cases && values.half === 'sealed') fail('--cases lists only the open half.');
const chosen = UPGRADES.filter(
  ({ half, name }) => half === (values.half ?? half) && new RegExp(values.only).test(name),
);
if (chosen.length === 0) fail(`--only ${values.only} matches none. The upgrades: ${UPGRADES.map(({ name }) => name)}.`);

const browser = await chromium.launch(launchOptions);
try {
  for (const upgrade of chosen.filter((one) => values.rebuild || !isGenerated(one))) {
    console.error(`Generating ${upgrade.title}`);
    await generate(browser, upgrade);
  }
  for (const half of new Set(chosen.map((upgrade) => upgrade.half))) {
    const upgrades = chosen.filter((upgrade) => upgrade.half === half);
    const answers = await score(browser, upgrades.flatMap(foldersOf), values.cli);
    if (values.cases && half === 'open') printMisses(answers);
    printCounts(half, upgrades, answers);
    console.log();
    printCalibration(answers);
    console.log();
  }
  console.log(LEGEND);
} finally {
  await browser.close();
}
