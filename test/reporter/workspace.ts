import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test as base, vi } from 'vitest';
import { openMemoryReader } from '../../src/memory/open-memory-reader.js';
import HealReporter from '../../src/reporter/index.js';
import { PAGE_OBJECT, settings } from './samples.js';

/** A project folder in which the real reporter is told of attempts, with no Playwright run behind them. */
export class Workspace {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'heal-reporter-')));
  path = (file) => join(this.root, file);
  memory = this.path('.heal/memory.sqlite');
  has = (file) => existsSync(this.path(file));
  read = (file) => readFileSync(this.path(file), 'utf8');

  constructor() {
    this.write({ ...PAGE_OBJECT, '.gitignore': 'heal-report\n.heal\n' });
    this.git('init', '--quiet');
    this.commit('Start');
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
  }

  git(...args) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...identity, ...args], { cwd: this.root, stdio: 'pipe' })
      .toString()
      .trim();
  }

  commit(message) {
    this.git('add', '.');
    this.git('commit', '--quiet', '--allow-empty', '-m', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Each attempt is `{ events, title?, project?, status?, expectedStatus?, retry? }`. */
  async run(attempts, { heal, options, status, startTime = new Date() } = {}) {
    const printed = await this.capture(async () => {
      const reporter = new HealReporter({ configDir: this.root, ...options });
      const tests = new Map();
      reporter.onBegin({ projects: [{ use: { heal } }] }, { allTests: () => [...tests.values()] });
      for (const attempt of attempts) {
        const {
          events,
          title = 'saves',
          project = '',
          status = 'passed',
          expectedStatus = 'passed',
          retry = 0,
        } = attempt;
        const test = {
          id: project + title,
          expectedStatus,
          titlePath: () => ['', project, 'a.spec.ts', title],
          location: { file: this.path('a.spec.ts'), line: 2 },
          outcome: () => (status === expectedStatus ? 'expected' : 'unexpected'),
        };
        tests.set(test.id, test);
        const body = Buffer.from(JSON.stringify({ version: 1, events: [settings(heal), ...events] }));
        const attachments = attempt.attachments ?? (events.length > 0 ? [{ name: '_heal-events', body }] : []);
        reporter.onTestEnd(test, { status, retry, attachments });
      }
      const failed = [...tests.values()].some((test) => test.outcome() === 'unexpected');
      return reporter.onEnd({ status: status ?? (failed ? 'failed' : 'passed'), startTime, duration: 1000 });
    });
    const file = join(heal?.reportDir ?? 'heal-report', 'summary.json');
    return { ...printed, summary: this.has(file) ? JSON.parse(this.read(file)) : undefined };
  }

  /** Runs a command of the CLI in this folder. */
  async cli(name, ...args) {
    const { loadCommand } = await import('../../src/cli/commands.js');
    const { result, output } = await this.capture(async () => (await loadCommand(name)).run(args));
    return { code: result, output };
  }

  async capture(work) {
    const lines = [];
    const before = process.cwd();
    const spies = ['log', 'error'].map((name) =>
      vi.spyOn(console, name).mockImplementation((line) => lines.push(line)),
    );
    process.chdir(this.root);
    try {
      return { result: await work(), output: lines.join('\n').trim() };
    } finally {
      process.chdir(before);
      for (const spy of spies) spy.mockRestore();
    }
  }

  /** Asks the memory as a worker would. */
  askMemory(ask, onDegraded = () => {}) {
    const memoryReader = openMemoryReader(this.memory, onDegraded);
    try {
      return ask(memoryReader);
    } finally {
      memoryReader.close();
    }
  }
}

export const test = base.extend({
  space: async ({}, use) => {
    for (const name of Object.keys(process.env).filter((name) => /^(GITHUB_|HEAL_|CI_)/.test(name)))
      vi.stubEnv(name, '');
    const space = new Workspace();
    await use(space);
    vi.unstubAllEnvs();
    rmSync(space.root, { recursive: true, force: true });
  },
});
