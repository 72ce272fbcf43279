import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { checkout, fail } from '../scripts/setup-tools.mjs';
import { launchOptions } from './corpus/build-corpus.mjs';
import { loadInternals } from './load-internals.mjs';

const REPLAY = `export { readCorpus } from './src/cli/corpus/read-corpus.ts';
export { askEach } from './src/cli/corpus/replay.ts';`;
/** The sealed half of the upgrades only measures, so it is not among these. */
const FOLDERS = ['bench/corpus/generated', 'bench/upgrades/generated/open'].map((path) => join(checkout, path));

/**
 * The cases that the matcher may be tuned on, as data. Each has the `record` and the `question` that `decide` takes,
 * the name of its `page`, the refs of the `right` elements, those of other parts of the `sameControl`, and `mayHeal`.
 */
export async function savedCases() {
  if (!FOLDERS.every(existsSync)) fail('Run "npm run bench:corpus" and "npm run bench:upgrades -- --half open" first.');
  return [...(await ofTests()), ...(await ofBenchmarks())];
}

async function ofTests() {
  const { SAVED_CASES, matchOn } = await loadInternals(
    "export * from './test/match/snapshots.ts';",
    join(checkout, 'test/match'),
  );
  const cases = [];
  for (const testCase of SAVED_CASES) {
    const { id, twinOf, wanted, answers } = testCase;
    const { record, question } = await matchOn(testCase);
    // A case that must not heal need not say which element it is about.
    const isLabelled = twinOf !== undefined || wanted.length > 0;
    const right = twinOf ? [] : wanted;
    cases.push({
      page: twinOf ?? id,
      record,
      question,
      right,
      sameControl: [],
      mayHeal: answers.includes('heal'),
      isLabelled,
    });
  }
  return cases;
}

async function ofBenchmarks() {
  const { readCorpus, askEach } = await loadInternals(REPLAY, join(checkout, 'dist'));
  const cases = [];
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    await page.route('**/*', (route) => route.abort());
    for (const folder of FOLDERS) {
      for (const saved of readCorpus(folder)) {
        // As they are written, the cases also name the other parts of the right control.
        const labels = JSON.parse(readFileSync(join(folder, saved.name, 'cases.json'), 'utf8'));
        for await (const { driver, record, match } of askEach(page, saved)) {
          const { expected, sameControl: parts } = labels.shift();
          const refsOf = async (selector) => (selector ? (await driver.resolve([selector]))[0] : []);
          const [right, sameControl] = [await refsOf(expected), await refsOf(parts)];
          cases.push({
            page: saved.name,
            record,
            question: match.question,
            right,
            sameControl,
            mayHeal: right.length > 0,
            isLabelled: true,
          });
        }
      }
    }
  } finally {
    await browser.close();
  }
  return cases;
}
