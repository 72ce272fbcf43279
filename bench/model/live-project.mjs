import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { playwrightCli } from '../../scripts/setup-tools.mjs';
import { launchOptions } from '../corpus/build-corpus.mjs';

/** A model on a CPU is slow, and a budget that ran out would measure the machine. */
const PATIENCE_MS = 600_000;
const CONFIG = {
  workers: 1,
  reporter: [['json', { outputFile: 'results.json' }], ['playwright-heal/reporter']],
  use: {
    launchOptions,
    heal: {
      pictures: 'off',
      modelRoles: ['locator'],
      modelTimeout: PATIENCE_MS,
      modelStepTime: PATIENCE_MS,
      modelRunTime: 100 * PATIENCE_MS,
    },
  },
};
const STALE_MS = 1000;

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

  return {
    async record() {
      const failed = (await run({ ...noModel, RELEASE: 'old' }, 10_000)).find(({ error }) => error);
      if (failed) throw new Error(`${failed.id} fails on its old page: ${failed.error}`);
    },
    /** Gives the results by their ids, and the model's faults. */
    async withModel({ name, baseUrl }) {
      const env = { RELEASE: 'new', HEAL_MEMORY: 'read-only', HEAL_MODEL: name, HEAL_BASE_URL: baseUrl };
      const results = await run({ ...process.env, ...env }, STALE_MS);
      const { degraded } = JSON.parse(readFileSync(join(folder, 'heal-report/summary.json'), 'utf8'));
      return {
        results: new Map(results.map((result) => [result.id, result])),
        degraded: degraded.map(({ reason }) => reason),
      };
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
    const { touches, events } = JSON.parse(noted('figures'));
    const result = touches.length === 0 ? 'refused' : touches.every(Boolean) ? 'right' : 'wrong';
    const asked = events
      .flatMap(({ finding }) => finding?.trail ?? [])
      .findLast(({ remedy }) => remedy === 'ask-model');
    const calls = events.flatMap(({ call }) => call ?? []);
    return { id, result, calls, error: error?.message, reason: asked?.why ?? noted('healed', 'heal-diagnosis') };
  });
}
