import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { launchOptions } from './browser.js';
import { innerEnv } from './inner-env.js';

/** A user's Playwright project, under git, with the built package installed. */
export class Project {
  folder = mkdtempSync(join(process.env.ATEST_WORKSPACE, 'project-'));

  constructor(readonly site) {
    this.write({ 'package.json': '{}\n', '.gitignore': 'test-results\nheal-report\n.heal\nresults.json\n' });
    this.configure();
    this.git('init', '--quiet');
  }

  /** Writes playwright.config.ts. `use` is merged, and everything else replaces the defaults. */
  configure({ use, ...rest } = {}) {
    const config = {
      timeout: 20_000,
      expect: { timeout: 1000 },
      workers: 1,
      reporter: [['list'], ['json', { outputFile: 'results.json' }], ['playwright-heal/reporter']],
      ...rest,
      use: { baseURL: this.site?.url, launchOptions, ...use },
    };
    this.write({ 'playwright.config.ts': `export default ${JSON.stringify(config, null, 2)};\n` });
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), content);
    }
  }

  /** Writes a spec file whose first line imports `test` and `expect`. */
  spec(body, file = 'a.spec.ts') {
    this.write({ [file]: `import { test, expect } from 'playwright-heal';\n${body}\n` });
  }

  path = (file) => join(this.folder, file);
  resolve = (module) => createRequire(this.path('package.json')).resolve(module);
  has = (file) => existsSync(this.path(file));
  read = (file) => readFileSync(this.path(file), 'utf8');
  summary = () => JSON.parse(this.read('heal-report/summary.json'));

  /** The log's entries for findings. Unlike the summary, it has those of tests that are expected to fail. */
  findings() {
    const log = this.read('heal-report/events.jsonl').trim().split('\n').map(JSON.parse);
    return log.filter(({ type }) => type === 'finding');
  }

  git(...args) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'core.autocrlf=false'];
    return execFileSync('git', [...identity, ...args], { cwd: this.folder, stdio: 'pipe' }).toString();
  }

  /** The lines that have been added since the last commit, without their indentation. */
  addedLines() {
    const lines = this.git('diff', '-U0').match(/^\+(?!\+).*/gm);
    return lines.map((line) => line.slice(1).trim());
  }

  commit(message = 'Add tests') {
    this.git('add', '.');
    this.git('commit', '--quiet', '--allow-empty', '-m', message);
  }

  /** Runs `playwright test`. `tests` maps each title to its last attempt. */
  async run({ args = [], ...options } = {}) {
    rmSync(this.path('results.json'), { force: true });
    const result = await this.playwright(['test', ...args], options).done;
    const specs = this.has('results.json') ? specsOf(JSON.parse(this.read('results.json'))) : [];
    return { ...result, tests: Object.fromEntries(specs.map((spec) => [spec.title, outcomeOf(spec)])) };
  }

  /** Starts Playwright's command. Gives `{ child, done }`. */
  playwright(args, options) {
    return this.start(this.resolve('@playwright/test/cli'), args, options);
  }

  /** Runs the `playwright-heal` command to its end. */
  cli(args, options) {
    return this.startCli(args, options).done;
  }

  startCli(args, options) {
    return this.start(join(process.env.ATEST_WORKSPACE, 'node_modules/playwright-heal/dist/cli.js'), args, options);
  }

  start(script, args, { env = {}, cwd = '.', input = '' } = {}) {
    const child = spawn(process.execPath, [script, ...args], { cwd: this.path(cwd), env: { ...innerEnv, ...env } });
    child.stdin.end(input);
    const streams = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (chunk) => {
        streams[name] += stripVTControlCharacters(chunk);
      });
    }
    const done = once(child, 'close').then(([code]) => ({ code, ...streams, output: streams.stdout + streams.stderr }));
    return { child, done };
  }
}

const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];

function outcomeOf({ tests: [test] }) {
  const attempt = test.results.at(-1) ?? { annotations: [], errors: [] };
  const said = (type) => attempt.annotations.filter((note) => note.type === type).map((note) => note.description);
  return {
    passed: test.status === 'expected',
    healed: said('healed'),
    diagnoses: said('heal-diagnosis'),
    warnings: said('heal-warning'),
    errors: attempt.errors.map((error) => ({ ...error, message: stripVTControlCharacters(error.message) })),
    attempt,
  };
}
