import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { playwrightCli } from '../../scripts/setup-tools.mjs';
import { launchOptions } from '../corpus/build-corpus.mjs';

/** A model on one CPU thread is slow, and a budget that ran out would measure the machine. */
const PATIENCE_MS = 300_000;
const CONFIG = {
  timeout: 2 * PATIENCE_MS,
  workers: 1,
  reporter: [['json', { outputFile: 'results.json' }], ['playwright-heal/reporter']],
  use: {
    launchOptions,
    heal: {
      pictures: 'off',
      modelRoles: ['locator'],
      stepBudget: PATIENCE_MS,
      modelTimeout: PATIENCE_MS,
      modelStepTime: PATIENCE_MS,
    },
  },
};
const STALE_MS = 1500;

/** Writes a Playwright project for the cases into `folder`. Its runs give one result for each case. */
export function liveProject(folder, cases) {
  mkdirSync(folder, { recursive: true });
  cpSync(new URL('case.spec.mjs', import.meta.url), join(folder, 'case.spec.mjs'));
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'cases.json'), JSON.stringify(cases));

  async function run(env, actionTimeout) {
    const config = { ...CONFIG, use: { ...CONFIG.use, actionTimeout } };
    writeFileSync(join(folder, 'playwright.config.mjs'), `export default ${JSON.stringify(config)};`);
    rmSync(join(folder, 'results.json'), { force: true });
    const options = { cwd: folder, env, stdio: ['ignore', 'ignore', 'inherit'] };
    await once(spawn(process.execPath, [playwrightCli, 'test'], options), 'exit');
    return readResults(folder);
  }
  const noModel = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('HEAL_')));
  const drifted = { RELEASE: 'new', HEAL_MEMORY: 'read-only' };

  return {
    async record() {
      const failed = (await run({ ...noModel, RELEASE: 'old' }, 10_000)).find(({ error }) => error);
      if (failed) throw new Error(`${failed.id} fails on its old page: ${failed.error}`);
    },
    withoutModel: () => run({ ...noModel, ...drifted }, STALE_MS),
    // One run for each case: a run stops asking a model after a few unsound picks, and the rest would go unmeasured.
    async withModel({ name, baseUrl }, id) {
      const env = { ...process.env, ...drifted, CASE: id, HEAL_MODEL: name, HEAL_BASE_URL: baseUrl };
      const [result] = await run(env, STALE_MS);
      return { ...result, ...readModelUse(folder) };
    },
  };
}

function readResults(folder) {
  const { suites, errors } = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  if (errors.length > 0) throw new Error(`Playwright could not run the cases: ${errors[0].message}`);
  return suites[0].specs.map(({ title: id, tests }) => {
    const [{ annotations, error }] = tests[0].results;
    const noted = (...types) => annotations.find(({ type }) => types.includes(type))?.description;
    if (!noted('figures')) throw new Error(`${id} did not reach its step: ${error?.message}`);
    const { ms, touches } = JSON.parse(noted('figures'));
    const result = touches.length === 0 ? 'refused' : touches.every(Boolean) ? 'right' : 'wrong';
    return { id, result, ms, error: error?.message, reason: noted('healed', 'heal-diagnosis') };
  });
}

function readModelUse(folder) {
  const lines = readFileSync(join(folder, 'heal-report/events.jsonl'), 'utf8').trim().split('\n');
  const log = lines.map((line) => JSON.parse(line));
  const entries = (wanted) => log.filter(({ type }) => type === wanted);
  const finding = entries('finding').at(-1)?.finding;
  return {
    calls: entries('model-call').map(({ call }) => call),
    degraded: entries('degraded').map(({ reason }) => reason),
    isModelHeal: finding?.outcome === 'healed' && finding.by === 'model',
    whyNot: finding?.trail.find(({ remedy }) => remedy === 'ask-model')?.why,
  };
}
