// Copied into a scratch project. Each repetition of a test is one trial, and all share its records.
import { readFileSync } from 'node:fs';
import { expect, test } from 'playwright-heal';

const { bench, suiteName, sites, trials } = JSON.parse(readFileSync('run.json', 'utf8'));
const { SUITES } = await import(`${bench}/suites.mjs`);
const { runTrial } = await import(`${bench}/run-trial.mjs`);
const suite = SUITES.find(({ name }) => name === suiteName);

for (const [title, definition] of Object.entries(suite.tests)) {
  test.describe(() => {
    test.skip(() => test.info().repeatEachIndex >= trials[title].length);
    test(title, async ({ page }, { repeatEachIndex, parallelIndex, annotations }) => {
      annotations.push({ type: 'trial', description: String(repeatEachIndex) });
      await suite.reset(sites[parallelIndex]);
      await runTrial({ page, expect }, sites[parallelIndex], definition, trials[title][repeatEachIndex]);
    });
  });
}
