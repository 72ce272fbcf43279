// Measures what a real model adds to the rules, on live runs of corpus cases that the rules refuse.
// Usage: node bench/model/run.mjs [--gguf FILE] [--threads N] [--sample N] [--only REGEXP] [--seed TEXT]
// Without --gguf it asks the server in HEAL_BASE_URL for the model in HEAL_MODEL.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail } from '../../scripts/setup-tools.mjs';
import { openWorkspace } from '../speed/workspace.mjs';
import { liveProject } from './live-project.mjs';
import { printComparison } from './print-comparison.mjs';
import { sampleCases } from './sample-cases.mjs';
import { serveModel } from './serve-model.mjs';

const { values } = parseArgs({
  options: {
    gguf: { type: 'string' },
    threads: { type: 'string', default: '1' },
    sample: { type: 'string', default: '12' },
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
  },
});
for (const name of ['sample', 'threads']) {
  if (!/^[1-9]\d*$/.test(values[name])) fail(`--${name} is ${values[name]}, but must be a whole number above 0.`);
}
// A signal alone would skip the exit handlers, which stop the server and remove the workspace.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const model = await serveModel(values);
const workspace = await openWorkspace();
process.on('exit', workspace.close);

const size = Number(values.sample);
const { counts, cases } = await sampleCases(join(workspace.folder, 'corpus'), { ...values, size });
if (cases.length === 0) fail('The rules refuse no action on these pages, so there is nothing to ask a model.');
console.log(`${model.name}, seed ${values.seed}. In ${counts.cases} cases the rules refuse ${counts.refused} targets,`);
console.log(`${counts.actions} of them in actions. ${counts.drawn} of those are run live, each with its twin.\n`);

const project = liveProject(join(workspace.folder, 'project'), cases);
await project.record();
const without = await project.withoutModel();
const withModel = [];
for (const { id } of cases) {
  const answer = await project.withModel(model, id);
  withModel.push(answer);
  console.error(`${withModel.length}/${cases.length} ${id}: ${answer.result}. ${answer.whyNot ?? ''}`);
}
console.error();
printComparison(without, withModel);
if (withModel.every(({ calls }) => calls.length === 0)) fail('The model answered no request, so nothing was measured.');
process.exit();
