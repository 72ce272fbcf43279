// Measures the plugin against plain Playwright. Usage: node bench/speed/run.mjs [--rounds N] [--only REGEXP]
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';
import { checkout } from '../../scripts/setup-tools.mjs';
import { openMatcher } from './matcher.mjs';
import { clickById, STEPS } from './pages.mjs';
import { openWorkspace, project, timeProcess } from './workspace.mjs';

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '7' }, only: { type: 'string', default: '' } },
});
const workspace = await openWorkspace();
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const DRIFTED = { PREFIX: 'b' };
const READ_ONLY = { HEAL_MEMORY: 'read-only' };

/** Runs the variants in turn, round after round and in a rotating order, so that noise falls on all alike. */
async function interleave(variants) {
  const names = Object.keys(variants);
  const rounds = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const results = {};
    for (const index of names.keys()) {
      const name = names[(index + round) % names.length];
      results[name] = await variants[name]();
    }
    rounds.push(results);
  }
  return rounds;
}

function report(title, figures, bound, unit = '×') {
  const figure = median(figures);
  const range = `${Math.min(...figures).toFixed(2)} to ${Math.max(...figures).toFixed(2)}`;
  const verdict = bound === undefined ? '' : `at most ${bound}: ${figure <= bound ? 'ok' : 'OVER'}`;
  if (figure > bound) process.exitCode = 1;
  console.log(`${title.padEnd(52)}${`${figure.toFixed(2)}${unit}`.padStart(9)}  (${range})  ${verdict}`);
}

const ratios = (rounds, over, under, figure = 'ms') =>
  rounds.map((round) => round[over][figure] / round[under][figure]);

async function greenRun(elements) {
  const make = (name, plain) => project(workspace, `${name}-${elements}`, { steps: STEPS, elements, plain });
  const [plain, warm, first] = [make('plain', true), make('warm'), make('first')];
  await Promise.all([plain.run(), warm.run()]);
  const recording = () => {
    first.forget();
    return first.run();
  };
  const rounds = await interleave({ plain: plain.run, control: plain.run, warm: warm.run, recording });
  report(`Control, plain against plain, ${elements} elements`, ratios(rounds, 'control', 'plain'));
  report(`Green run, warm memory, ${elements} elements`, ratios(rounds, 'warm', 'plain'), 1.1);
  report(`Green run, recording, ${elements} elements`, ratios(rounds, 'recording', 'plain'), 1.7);
}

async function demo() {
  const [ours, plain] = ['shop', 'plain-shop'].map((name) => join(workspace.folder, name));
  for (const folder of [ours, plain]) cpSync(join(checkout, 'examples/shop'), folder, { recursive: true });
  for (const file of readdirSync(plain, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    const source = readFileSync(join(plain, file), 'utf8');
    writeFileSync(
      join(plain, file),
      source.replace(", ['playwright-heal/reporter']", '').replaceAll("'playwright-heal'", "'@playwright/test'"),
    );
  }
  const runIn = (folder) => async () => {
    const result = await timeProcess(folder, { SHOP_RELEASE: '1' });
    if (result.code !== 0) throw new Error(`The demo suite failed in ${folder}.`);
    return result;
  };
  await Promise.all([runIn(ours)(), runIn(plain)()]);
  const rounds = await interleave({ plain: runIn(plain), control: runIn(plain), ours: runIn(ours) });
  report('Control, the demo suite', ratios(rounds, 'control', 'plain', 'processMs'));
  report('Green run of the demo suite, whole process', ratios(rounds, 'ours', 'plain', 'processMs'), 1.05);
}

async function firstHeal() {
  const options = { steps: [clickById(3)], elements: 50, use: { actionTimeout: 5000 } };
  const [plain, ours] = [project(workspace, 'stale', { ...options, plain: true }), project(workspace, 'heal', options)];
  await ours.run();
  const rounds = await interleave({
    plain: () => plain.run(DRIFTED, { fails: true }),
    ours: () => ours.run({ ...DRIFTED, ...READ_ONLY }),
  });
  report('A first sure heal, against a 5 s timeout', ratios(rounds, 'ours', 'plain', 'stepsMs'), 0.15);
}

async function rememberedHeal() {
  const options = { steps: Array.from({ length: 25 }, (_, index) => clickById(index)), elements: 200 };
  const [green, healed] = [project(workspace, 'green', options), project(workspace, 'remembered', options)];
  await Promise.all([green.run(), healed.run()]);
  await healed.run(DRIFTED);
  const rounds = await interleave({ green: green.run, healed: () => healed.run(DRIFTED) });
  report('A remembered heal, against the green step', ratios(rounds, 'healed', 'green', 'stepsMs'), 1.3);
}

async function largePage() {
  const matcher = await openMatcher(workspace);
  const rounds = await interleave({ small: () => matcher.time(5000), large: () => matcher.time(50_000) });
  await matcher.close();
  report('The CPU time of a heal at 50,000 elements against 5,000', ratios(rounds, 'large', 'small', 'healing'), 12);
  const atSmall = (figure) => rounds.map(({ small }) => small[figure]);
  report('The same: at 5,000', atSmall('healing'), 1000, ' ms');
  report('The same: of that, matching', atSmall('matching'), undefined, ' ms');
}

async function largeMemory() {
  const make = async (locators) => {
    const made = project(workspace, `memory-${locators}`, { steps: STEPS, elements: 50 });
    await made.run();
    const database = new Database(made.memory);
    database.exec(`CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${locators / STEPS.length - 1}) SELECT i FROM n;
      INSERT INTO records (project, selector, page, test, use, shape, print, body) SELECT project, selector || '.copy' || i, page, test, use, shape || i, print, body FROM records, copies;
      INSERT INTO locators SELECT project, selector || '.copy' || i, page, used_day, green_commit, as_written FROM locators, copies`);
    database.close();
    return made;
  };
  const [small, large] = [await make(1000), await make(100_000)];
  const rounds = await interleave({ small: small.run, large: large.run });
  report("A memory of 100,000 against 1,000: a worker's time", ratios(rounds, 'large', 'small'), 1.1);
  report(
    'The same: more memory in the worker',
    rounds.map((round) => round.large.megabytes - round.small.megabytes),
    50,
    ' MB',
  );
}

const measures = {
  'green-50': () => greenRun(50),
  'green-5000': () => greenRun(5000),
  demo,
  firstHeal,
  rememberedHeal,
  largePage,
  largeMemory,
};
try {
  for (const [name, measure] of Object.entries(measures)) if (new RegExp(values.only).test(name)) await measure();
} finally {
  workspace.close();
}
