import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from 'vitest';
import { ModelServer, picksText } from '../../atest/harness/model-server.js';
import { resolveSettings } from '../../src/config/resolve-settings.js';
import { RunLedger } from '../../src/engine/run-ledger.js';
import { createAdvisor } from '../../src/model/create-advisor.js';

export const button = (ref, name, rest = {}) => ({
  ref,
  tag: 'button',
  role: 'button',
  name,
  attributes: {},
  context: '',
  ...rest,
});

/** "Save" has become "Keep", which is element 11. */
export const question = (rest = {}) => ({
  action: 'click',
  locator: "getByRole('button', { name: 'Save' })",
  recorded: button(0, 'Save'),
  options: [button(10, 'Preview'), button(11, 'Keep'), button(12, 'Share')],
  controls: [button(20, 'Cancel')],
  page: async () => ({ html: '', options: [] }),
  picture: async () => ({ type: 'image/png', base64: 'iVBORw0KGgo=' }),
  check: async () => undefined,
  ...rest,
});

export const cause = (rest = {}) => ({ key: 'k', summary: 'It failed.', evidence: [], staleTokens: [], ...rest });

/** A project and its runs, whose only model is the loopback server. */
class Runs {
  folder = mkdtempSync(join(tmpdir(), 'playwright-heal-agents-'));
  stateDir = join(this.folder, '.heal');
  events = [];
  #run = 0;

  constructor(readonly server) {}

  /** The advisor of another step of the current run. It shares only files with the others, as a worker does. */
  step(options = {}) {
    const { settings } = resolveSettings(
      { model: 'test-model', baseUrl: this.server.url, ...options },
      this.folder,
      {},
    );
    const ledger = new RunLedger(join(this.folder, `ledger-${this.#run}`));
    return createAdvisor({ settings, ledger, stateDir: this.stateDir, emit: (event) => this.events.push(event) });
  }

  next() {
    this.#run++;
    this.events = [];
    this.server.requests = [];
  }

  degraded = () => this.events.filter(({ type }) => type === 'degraded').map(({ reason }) => reason);
  calls = () => this.events.flatMap(({ call }) => call ?? []);
}

export const test = base.extend({
  server: async ({}, use) => {
    const server = await new ModelServer().start();
    server.answer = picksText('"Keep"');
    await use(server);
    server.stop();
  },
  runs: async ({ server }, use) => {
    const runs = new Runs(server);
    await use(runs);
    rmSync(runs.folder, { recursive: true });
  },
});
