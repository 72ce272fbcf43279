// Measures what a real model adds to the rules, in a live run of the cases that the rules do not heal.
// Usage: node bench/model/run.mjs [--model NAME | --gguf FILE] [--set wordings|upgrades] [--half open|sealed]
//   [--only REGEXP] [--threads N]
// With neither --model nor --gguf it asks the server in HEAL_BASE_URL for the model in HEAL_MODEL.
// The open half is for tuning, and lists its misses. The sealed half prints only counts.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail } from '../../scripts/setup-tools.mjs';
import { openWorkspace } from '../speed/workspace.mjs';
import { liveProject } from './live-project.mjs';
import { printComparison, printMisses } from './print-comparison.mjs';
import { serveModel } from './serve-model.mjs';
import { upgradeCases } from './upgrade-cases.mjs';
import { wordingCases } from './wording-cases.mjs';

const SETS = { wordings: wordingCases, upgrades: upgradeCases };
const { values } = parseArgs({
  options: {
    model: { type: 'string' },
    gguf: { type: 'string' },
    set: { type: 'string', default: 'wordings' },
    half: { type: 'string', default: 'sealed' },
    only: { type: 'string', default: '' },
    threads: { type: 'string', default: String(availableParallelism()) },
  },
});
if (!Object.hasOwn(SETS, values.set)) fail('--set takes wordings or upgrades.');
if (!['open', 'sealed'].includes(values.half)) fail('--half takes open or sealed.');
if (!/^[1-9]\d*$/.test(values.threads)) fail(`--threads is ${values.threads}, but must be a whole number above 0.`);
// A signal alone would skip the exit handlers, which stop the server and remove the workspace.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const model = await serveModel(values);
const workspace = await openWorkspace();
process.on('exit', workspace.close);

const cases = await SETS[values.set](join(workspace.folder, 'pages'), values);
const left = cases.filter(({ byRules }) => byRules === 'refused');
if (left.length === 0) fail(`--only ${values.only} leaves no case to ask a model about.`);
console.error(`Running ${left.length} cases with ${model.name}.`);
const project = liveProject(join(workspace.folder, 'project'), left);
await project.record();
const { results, degraded } = await project.withModel(model);
const scored = cases.map((next) => ({ ...next, result: next.byRules, calls: [], ...results.get(next.id) }));

console.log(`${model.name} on the ${values.half} half of the ${values.set}\n`);
printComparison(scored);
for (const reason of degraded) console.log(`degraded: ${reason}`);
if (values.half === 'open') printMisses(scored);
if (scored.every(({ calls }) => calls.length === 0)) fail('The model answered no request, so nothing was measured.');
process.exit();
