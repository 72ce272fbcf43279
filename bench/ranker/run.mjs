// Fits the ranker's weights on the saved cases, and writes them to src/match/rank/weights.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '../../scripts/setup-tools.mjs';
import { loadInternals } from '../load-internals.mjs';
import { savedCases } from '../saved-cases.mjs';
import { fitWeights } from './fit-weights.mjs';
import { samplesOf } from './samples-of.mjs';

const INTERNALS = ['decide-element', 'element-record', 'pair', 'partial-record', 'rank/features', 'rank/rank']
  .map((file) => `export * from './src/match/${file}.ts';`)
  .join('\n');

const matcher = await loadInternals(INTERNALS, join(checkout, 'dist'));
const cases = (await savedCases()).filter(({ isLabelled }) => isLabelled);
const samples = cases.flatMap((saved) => samplesOf(saved, matcher));
const lines = Object.entries(fitWeights(samples)).map(([name, weight]) => `  ${name}: ${weight},\n`);
const file = join(checkout, 'src/match/rank/weights.ts');
writeFileSync(file, readFileSync(file, 'utf8').replace(/= \{.*/s, `= {\n${lines.join('')}};\n`));
console.log(`Fitted ${lines.length} weights on ${samples.length} samples of ${cases.length} cases.`);
