// Runs green suites on real applications, and then again with one step's element renamed, alone or with a fault.
// Usage: node bench/faults/run.mjs [--only REGEXP] [--seed TEXT] [--workers N] [--cases]
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { onPath, playwrightCli } from '../../scripts/setup-tools.mjs';
import { browser, openWorkspace, timeProcess } from '../speed/workspace.mjs';
import { planTrials } from './plan-trials.mjs';
import { report } from './report.mjs';
import { SUITES } from './suites.mjs';

const STEP_MS = 5000;
// Playwright starts a new browser after each failed test, and the headless shell starts in a fraction of the time.
const executablePath = process.env.CHROMIUM_PATH ?? onPath('chromium-headless-shell') ?? browser;

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
    workers: { type: 'string', default: '3' },
    cases: { type: 'boolean', default: false },
  },
});

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, it]) => [key, change(it, key)]));
const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];

function writeProject(folder) {
  const config = {
    ...{ timeout: 120_000, expect: { timeout: STEP_MS }, workers: Number(options.workers) },
    reporter: [['json', { outputFile: 'results.json' }], ['playwright-heal/reporter']],
    // The faults of one trial must not open the circuit breaker for the next.
    use: { actionTimeout: STEP_MS, launchOptions: { executablePath }, heal: { pictures: 'off', breaker: 0 } },
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'playwright.config.mjs'), `export default ${JSON.stringify(config)};`);
  copyFileSync(new URL('trials.spec.mjs', import.meta.url), join(folder, 'trials.spec.mjs'));
}

/** Runs each test once for each of its trials, and gives how they ended. */
async function runTrials(folder, suite, sites, trials, env) {
  const bench = new URL('.', import.meta.url).href.replace(/\/$/, '');
  writeFileSync(join(folder, 'run.json'), JSON.stringify({ bench, suiteName: suite.name, sites, trials }));
  const repeats = Math.max(...Object.values(trials).map(({ length }) => length));
  await timeProcess(folder, env, [playwrightCli, 'test', `--repeat-each=${repeats}`]);
  const results = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  if (results.errors.length > 0) throw new Error(results.errors[0].message);
  return specsOf(results).flatMap(({ title, tests }) =>
    tests.flatMap(({ results: [{ status, annotations, error }] }) => {
      const said = (type) => annotations.filter((note) => note.type === type).map(({ description }) => description);
      if (status === 'skipped') return [];
      const trial = trials[title][said('trial')[0]];
      const step = suite.tests[title].steps[trial?.index]?.hook;
      const diagnosis = said('heal-diagnosis').join(' ') || error?.message.split('\n')[0] || '';
      return {
        app: suite.name,
        title,
        step,
        fault: trial?.fault,
        isGreen: status === 'passed',
        healed: said('healed'),
        diagnosis,
      };
    }),
  );
}

async function measure(suite, folder) {
  const only = new RegExp(options.only);
  const trials = mapValues(planTrials(suite, options.seed), (all, title) =>
    all.filter(({ index, fault = 'rename' }) =>
      only.test(`${suite.name}/${title}/${suite.tests[title].steps[index].hook}/${fault}`),
    ),
  );
  if (Object.values(trials).flat().length === 0) return [];
  writeProject(folder);
  const servers = [];
  try {
    for (let worker = 0; worker < Number(options.workers); worker++)
      servers.push(await suite.start(join(folder, `server-${worker}`)));
    const sites = servers.map(({ site }) => site);
    const green = await runTrials(
      folder,
      suite,
      sites,
      mapValues(trials, (own) => own.slice(0, 1).map(() => null)),
    );
    const failed = green.filter(({ isGreen }) => !isGreen).map(({ title, diagnosis }) => `${title}: ${diagnosis}`);
    if (failed.length > 0) throw new Error(`The suite for ${suite.name} is not green.\n${failed.join('\n')}`);
    return await runTrials(folder, suite, sites, trials, { HEAL_MEMORY: 'read-only' });
  } finally {
    for (const server of servers) await server.stop();
  }
}

const workspace = await openWorkspace();
try {
  const results = [];
  for (const suite of SUITES) results.push(...(await measure(suite, join(workspace.folder, suite.name))));
  if (!report(results, options)) process.exitCode = 1;
} finally {
  workspace.close();
}
