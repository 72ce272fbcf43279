// Measures the plugin against each plain framework. Usage: node bench/speed/run.mjs [--rounds N] [--only REGEXP]
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';
import { startAppium } from '../../atest/native/appium-server.mjs';
import { checkout } from '../../scripts/setup-tools.mjs';
import { install } from '../upgrades/install.mjs';
import { flaskAdmin } from '../upgrades/open/flask-admin/index.mjs';
import { ADMIN_SUITE } from './admin-suite.mjs';
import { openMatcher } from './matcher.mjs';
import { BACKGROUND, clickById, READS, SELENIUM_READS, SELENIUM_STEPS, STEPS } from './pages.mjs';
import { seleniumProject, seleniumShop } from './selenium.mjs';
import { nativeSuite, wdioShop } from './wdio.mjs';
import { openWorkspace, project, timeProcess, writeProject } from './workspace.mjs';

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

async function greenRun(title, { steps, count, elements, bound, boundOfRecording }) {
  const make = (name, plain) => project(workspace, `${name}-${count}-${elements}`, { steps, elements, plain });
  const [plain, warm, first] = [make('plain', true), make('warm'), make('first')];
  await Promise.all([plain.run(), warm.run()]);
  const recording = () => {
    first.forget();
    return first.run();
  };
  const rounds = await interleave({
    plain: plain.run,
    control: plain.run,
    warm: warm.run,
    ...(boundOfRecording && { recording }),
  });
  report(`${title}: plain against plain`, ratios(rounds, 'control', 'plain'));
  report(`${title}: warm memory`, ratios(rounds, 'warm', 'plain'), bound);
  report('The same: CPU time', ratios(rounds, 'warm', 'plain', 'cpuMs'));
  const extra = rounds.map((round) => (round.warm.messages - round.plain.messages) / count);
  report('The same: extra messages for a step', extra, 1, '');
  if (boundOfRecording) report(`${title}: recording`, ratios(rounds, 'recording', 'plain'), boundOfRecording);
}

const mixedSteps = (elements) =>
  greenRun(`Mixed steps, ${elements} elements`, {
    steps: STEPS,
    count: STEPS.length,
    elements,
    bound: 1.05,
    boundOfRecording: 1.7,
  });

async function demo() {
  // Its sleep would flatter the ratio.
  const filter = (path) => !path.endsWith('delivery.spec.ts');
  const [ours, plain] = ['shop', 'plain-shop'].map((name) => join(workspace.folder, name));
  for (const folder of [ours, plain]) cpSync(join(checkout, 'examples/shop'), folder, { recursive: true, filter });
  const config = join(plain, 'playwright.config.ts');
  writeFileSync(
    config,
    readFileSync(config, 'utf8')
      .replace(/^import \{ withHeal.*/m, '')
      .replace('withHeal(config)', 'config'),
  );
  await wholeSuite('The demo suite', { plain, ours, env: { SHOP_RELEASE: '1' }, bound: 1.05 });
}

/** The whole process on a real application, warm and recording, without traces and with them. */
async function realApp() {
  const { origin, stop } = await flaskAdmin.start(install(flaskAdmin, 'new'));
  const spec = (from) => `import { test, expect } from '${from}';${ADMIN_SUITE}`;
  try {
    for (const trace of ['off', 'retain-on-failure']) {
      const make = (name, plain) => writeProject(workspace, name, { spec, plain, use: { baseURL: origin, trace } });
      const [plain, warm, first] = [make('plain-admin', true), make('admin'), make('first-admin')];
      const recording = () => {
        rmSync(join(first, '.heal'), { recursive: true, force: true });
        return runSuite(first);
      };
      for (const folder of [warm, plain]) await runSuite(folder);
      const runPlain = () => runSuite(plain);
      const rounds = await interleave({ plain: runPlain, control: runPlain, warm: () => runSuite(warm), recording });
      const title = `Flask-Admin, trace ${trace}, CPU time`;
      report(`${title}: control`, ratios(rounds, 'control', 'plain', 'cpuMs'));
      report(`${title}: warm`, ratios(rounds, 'warm', 'plain', 'cpuMs'), 1.05);
      report(`${title}: recording`, ratios(rounds, 'recording', 'plain', 'cpuMs'), 1.4);
    }
    report("The memory's size for a step", [kilobytesForAStep(join(workspace.folder, 'admin'))], 4, ' kB');
  } finally {
    await stop();
  }
}

function kilobytesForAStep(folder) {
  const file = join(folder, '.heal/memory.sqlite');
  const memory = new Database(file, { readonly: true });
  const steps = memory.prepare('SELECT count(*) FROM records').pluck().get();
  memory.close();
  return statSync(file).size / 1000 / steps;
}

async function runSuite(folder, env) {
  const result = await timeProcess(folder, env);
  if (result.code !== 0) throw new Error(`The suite failed in ${folder}.`);
  return result;
}

async function wholeSuite(title, { plain, ours, env, bound }) {
  const runIn = (folder) => () => runSuite(folder, env);
  for (const folder of [ours, plain]) await runIn(folder)();
  const rounds = await interleave({ plain: runIn(plain), control: runIn(plain), ours: runIn(ours) });
  report(`${title}: plain against plain`, ratios(rounds, 'control', 'plain', 'processMs'));
  report(`${title}: warm memory, whole process`, ratios(rounds, 'ours', 'plain', 'processMs'), bound);
  report('The same: CPU time', ratios(rounds, 'ours', 'plain', 'cpuMs'));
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

const TIMEOUT = 30_000;

async function healBesideBackground() {
  for (const beside of Object.keys(BACKGROUND)) {
    const ours = project(workspace, beside, { steps: [clickById(3)], elements: 50, beside, timeout: TIMEOUT });
    await ours.run();
    const rounds = await interleave({ ours: () => ours.run({ ...DRIFTED, ...READ_ONLY }) });
    report(
      `A first heal beside a ${beside}, against 30 s`,
      rounds.map((round) => round.ours.stepsMs / TIMEOUT),
      0.07,
    );
  }
}

async function refusal() {
  const steps = [
    `if (process.env.GONE) await page.evaluate("document.querySelectorAll('.row')[3].remove()");`,
    clickById(3),
  ];
  const options = { steps, elements: 50, beside: 'spinner', use: { actionTimeout: 2000 } };
  const [plain, ours] = [
    project(workspace, 'gone', { ...options, plain: true }),
    project(workspace, 'refused', options),
  ];
  await ours.run();
  const failing = (made) => () => made.run({ GONE: '1' }, { fails: true });
  const rounds = await interleave({ plain: failing(plain), ours: failing(ours) });
  report(
    'A refusal beside a spinner: time added',
    rounds.map((round) => round.ours.ms - round.plain.ms),
    1000,
    ' ms',
  );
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
  report('The same: at 5,000', atSmall('healing'), 700, ' ms');
  report('The same: of that, reading the page', atSmall('reading'), undefined, ' ms');
  report('The same: of that, reading and matching', atSmall('matching'), undefined, ' ms');
}

async function largeMemory() {
  const make = async (locators) => {
    const made = project(workspace, `memory-${locators}`, { steps: STEPS, elements: 50 });
    await made.run();
    const database = new Database(made.memory);
    database.exec(`CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${locators / STEPS.length - 1}) SELECT i FROM n;
      INSERT INTO records (project, selector, page, test, use, shape, print, body) SELECT project, selector || '.copy' || i, page, test || i, use, shape || i, print, body FROM records, copies;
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

async function withWebDriver(title, make, options, figure = 'ms', bound = 1.3) {
  const name = title.replace(/\W+/g, '-');
  const [plain, warm] = [true, false].map((plain) => make(workspace, `${name}-${plain}`, { ...options, plain }));
  for (const run of [plain, warm]) await run();
  const rounds = await interleave({ plain, control: plain, warm });
  report(`${title}: plain against plain`, ratios(rounds, 'control', 'plain', figure));
  report(`${title}: warm memory`, ratios(rounds, 'warm', 'plain', figure), bound);
  report('The same: CPU time of the whole process', ratios(rounds, 'warm', 'plain', 'cpuMs'));
}

async function nativeApp() {
  const { port, stop } = await startAppium();
  await withWebDriver('Appium, the notes app', nativeSuite, { port }, 'processMs', 1.2).finally(stop);
}

const measures = {
  'green-50': () => mixedSteps(50),
  'green-5000': () => mixedSteps(5000),
  reads: () => greenRun('2,000 reads', { steps: READS, count: 2000, elements: 50, bound: 1.15 }),
  demo,
  realApp,
  firstHeal,
  healBesideBackground,
  refusal,
  rememberedHeal,
  largePage,
  largeMemory,
  'selenium-50': () => withWebDriver('Selenium, 200 steps', seleniumProject, { steps: SELENIUM_STEPS, elements: 50 }),
  'selenium-large': () =>
    withWebDriver('Selenium, large page, BiDi', seleniumProject, { steps: SELENIUM_STEPS, elements: 5000, bidi: true }),
  'selenium-reads': () =>
    withWebDriver('Selenium, 500 reads', seleniumProject, { steps: SELENIUM_READS, elements: 50 }),
  'selenium-shop': () => withWebDriver('Selenium, the shop', seleniumShop, {}, 'processMs'),
  'wdio-shop': () => withWebDriver('WebdriverIO, the shop', wdioShop, {}, 'processMs'),
  'wdio-native': nativeApp,
};
try {
  for (const [name, measure] of Object.entries(measures)) if (new RegExp(values.only).test(name)) await measure();
} finally {
  workspace.close();
}
