// Builds the project's corpus and scores the rules on it.
// Usage: node bench/corpus/run.mjs [--only REGEXP] [--seed TEXT] [--refusals]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { askRules } from './ask-rules.mjs';
import { buildCorpus } from './build-corpus.mjs';
import { isTwin } from './cases-of.mjs';
import { versionOf } from './libraries/install.mjs';
import { printTable } from './print-table.mjs';

const { values } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
    refusals: { type: 'boolean', default: false },
  },
});
const folder = fileURLToPath(new URL('generated', import.meta.url));
await buildCorpus(folder, values);
const answers = askRules(folder);

function row(title, prefix) {
  const mine = answers.filter(({ id }) => id.startsWith(prefix));
  const [targets, twins] = [mine.filter((answer) => !isTwin(answer)), mine.filter(isTwin)];
  const count = (some, wanted) => some.filter(({ result }) => result === wanted).length;
  const ofTargets = ['right', 'wrong', 'refused'].map((result) => count(targets, result));
  return [title, targets.length, ...ofTargets, twins.length, count(twins, 'right'), count(twins, 'wrong')];
}

function rowsOf(set, titleOf) {
  const kinds = new Set(answers.filter(({ id }) => id.startsWith(set)).map(({ id }) => id.split('/')[1]));
  if (kinds.size === 0) return [];
  return [row(set, set), ...[...kinds].map((kind) => row(`  ${titleOf(kind)}`, `${set}/${kind}/`))];
}

printTable([
  [`seed ${values.seed}`, 'targets', 'right', 'wrong', 'refused', '  twins', 'refused', 'wrong'],
  ...rowsOf('seeded', (kind) => kind),
  ...rowsOf('libraries', (name) => `${name} ${versionOf(`${name}-old`)} to ${versionOf(`${name}-new`)}`),
  row('all', ''),
]);
console.log('\nA twin lacks its target, so refusing it is right. The cases are model-labelled.');
for (const { id, result, reason } of answers) {
  if (result === 'wrong' || (result === 'refused' && values.refusals)) console.log(`${result}: ${id}: ${reason}`);
}
if (answers.some(({ result }) => result === 'wrong')) process.exitCode = 1;
