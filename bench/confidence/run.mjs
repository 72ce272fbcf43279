// Fits the weights of the matcher's confidence, and prints them for FITTED in src/match/thresholds.ts.
// It learns from what bench:corpus and the open half of bench:upgrades have generated, and never from the sealed half.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { checkout, fail } from '../../scripts/setup-tools.mjs';
import { launchOptions } from '../corpus/build-corpus.mjs';
import { loadInternals } from '../load-internals.mjs';
import { fitWeights } from './fit-weights.mjs';

const INTERNALS = `export { readCorpus } from './src/cli/corpus/read-corpus.ts';
export { askEach } from './src/cli/corpus/replay.ts';
export { controlsAmong, featuresOf } from './src/match/confidence.ts';
export { Scorer } from './src/match/evidence/scorer.ts';
export { rank } from './src/match/judge.ts';`;
const NEAREST = 5;

const folders = ['bench/corpus/generated', 'bench/upgrades/generated/open'].map((path) => join(checkout, path));
if (!folders.every(existsSync)) fail('Run "npm run bench:corpus" and "npm run bench:upgrades -- --half open" first.');
const { readCorpus, askEach, controlsAmong, featuresOf, Scorer, rank } = await loadInternals(
  INTERNALS,
  join(checkout, 'dist'),
);

/** A namesake that the record knows would, on another page, be new to it. So it is kept, as a hard case to learn from. */
function asNewcomer(judged) {
  const { veto, target, sameName, anchors } = judged;
  const isNamesake = /rival/.test(veto?.key) && (target.name || target.text) && (sameName || anchors.length > 0);
  return isNamesake ? { ...judged, veto: undefined } : judged;
}

/** One sample with the record's page, and one without, as a record of format 1 is. */
async function samplesOf({ driver, record, match: { question } }, { expected, sameControl }) {
  const wanted = expected ? (await driver.resolve([sameControl || expected]))[0] : [];
  if (!record || record.count > 1) return [];
  return [question, { ...question, alignment: undefined }].flatMap((asked) => {
    const judged = rank(record.targets[0], record, asked, new Scorer(asked.candidates));
    const controls = controlsAmong(judged.map(asNewcomer)).slice(0, NEAREST);
    const right = controls.findIndex((layers) => layers.some(({ candidate }) => wanted.includes(candidate.ref)));
    return controls.length > 0 ? [{ controls: controls.map((layers) => layers.map(featuresOf)), right }] : [];
  });
}

const browser = await chromium.launch(launchOptions);
const samples = [];
try {
  const page = await browser.newPage();
  await page.route('**/*', (route) => route.abort());
  for (const folder of folders) {
    for (const saved of readCorpus(folder)) {
      // As they are written, the cases also name the other parts of the right control.
      const labels = JSON.parse(readFileSync(join(folder, saved.name, 'cases.json'), 'utf8'));
      for await (const asked of askEach(page, saved)) samples.push(...(await samplesOf(asked, labels.shift())));
    }
  }
} finally {
  await browser.close();
}
console.log(
  `${samples.length} samples, in ${samples.filter(({ right }) => right < 0).length} of which no candidate is right`,
);
console.log(fitWeights(samples));
