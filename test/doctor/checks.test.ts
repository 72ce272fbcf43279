import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { httpError, picks } from '../../atest/harness/model-server.js';
import { checkMemory } from '../../src/cli/doctor/check-memory.js';
import { checkPlaywright } from '../../src/cli/doctor/check-playwright.js';
import { checkGit, checkModel } from '../../src/cli/doctor/check-project.js';
import { checkReporter } from '../../src/cli/doctor/check-reporter.js';
import { findBrowser } from '../../src/cli/find-browser.js';
import { resolveSettings } from '../../src/config/resolve-settings.js';
import { test } from '../model/setting.js';

const settingsOf = (runs, options = {}) => resolveSettings(options, runs.folder, {}).settings;

function write(runs, file, content) {
  const path = join(runs.folder, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function probe(runs, options = {}) {
  const settings = settingsOf(runs, { model: 'small', baseUrl: runs.server.url, ...options });
  const checks = await checkModel(settings, runs.stateDir);
  return checks.map(
    ({ status, name, message }) => `${status} ${name}: ${message.replace(/ at \S+|, \d+ tokens/g, '')}`,
  );
}

test('a good model passes in every role, and the mode in which it is right is remembered', async ({ server, runs }) => {
  server.answer = (request) =>
    request.mode === 'json-schema' && request.canary ? 'same' : picks(() => undefined)(request);
  expect(await probe(runs, { vision: true })).toEqual([
    'ok locator: small passes the canaries (output mode tool).',
    'ok vision: small (vision) takes pictures (output mode json-schema).',
    'ok triage: small answers (output mode tool).',
    'ok root-cause: small answers (output mode tool).',
  ]);
  const { modes } = JSON.parse(readFileSync(join(runs.stateDir, 'model-output.json'), 'utf8'));
  expect(modes[`small at ${new URL(server.url).host}`]).toBe('tool');
});

test.for([
  ['agrees', 'same', '"Download invoice" and "Download our app" for the same'],
  ['disagrees', 'different', '"Sign in" and "Log in" for different'],
])('a model that always %s is a problem', async ([, meaning, took], { server, runs }) => {
  server.answer = () => meaning;
  expect(await probe(runs, { modelRoles: ['locator'] })).toEqual([
    `problem locator: The model small (output mode prompt) took ${took}, so it heals nothing and only ranks proposals for repair. Set a stronger HEAL_MODEL.`,
  ]);
  expect(existsSync(runs.stateDir)).toBe(false);
});

test('a bad key is one problem', async ({ server, runs }) => {
  server.answer = () => httpError(401, 'No');
  expect(await probe(runs)).toEqual([
    'problem locator: The model small refused the key (HTTP 401). Check HEAL_API_KEY. The error was "No".',
  ]);
});

test('a server with no model named is a warning, and is not asked', async ({ server, runs }) => {
  expect(await probe(runs, { model: undefined })).toEqual([
    expect.stringMatching(/^warning model: .* no model is named/),
  ]);
  expect(server.requests).toEqual([]);
});

test('Playwright that is too old, or a second copy', ({ runs }) => {
  write(runs, 'old/node_modules/@playwright/test/package.json', '{"version":"1.9.2"}');
  write(runs, 'twice/node_modules/@playwright/test/package.json', '{"version":"1.100.0"}');
  expect(checkPlaywright(join(runs.folder, 'old')).message).toBe(
    'Version 1.9.2 is installed, and playwright-heal needs 1.59 or later.',
  );
  expect(checkPlaywright(join(runs.folder, 'twice')).message).toContain('Playwright cannot be loaded twice.');
});

test.for([
  [undefined, 'problem'],
  ['list', 'problem'],
  [[['blob']], 'warning'],
  ['playwright-heal/reporter', 'ok'],
  [[['html', {}], ['/app/node_modules/playwright-heal/dist/reporter.js']], 'ok'],
])('the reporters %j: %s', ([reporters, status]) => {
  expect(checkReporter(reporters).status).toBe(status);
});

test('a missing memory is not created, and a damaged one is not touched', ({ runs }) => {
  expect(checkMemory(join(runs.stateDir, 'memory.sqlite'), 'read-write').status).toBe('warning');
  expect(existsSync(runs.stateDir)).toBe(false);
  const file = write(runs, 'memory.sqlite', 'not a database'.repeat(20));
  expect(checkMemory(file, 'read-write')).toMatchObject({
    status: 'problem',
    message: `${file}: The memory file is damaged.`,
    fix: 'Delete it. The next green run records everything again.',
  });
  expect(readFileSync(file, 'utf8')).toBe('not a database'.repeat(20));
});

test('git: no repository, then files that are not ignored', ({ runs }) => {
  const check = () => checkGit(runs.folder, settingsOf(runs));
  expect(check().fix).toBe('Run "git init".');
  execFileSync('git', ['init', '--quiet'], { cwd: runs.folder, stdio: 'ignore' });
  expect(check().fix).toBe('Add heal-report and .heal/memory.sqlite to .gitignore.');
  write(runs, '.gitignore', 'heal-report/\n.heal/\n');
  expect(check().status).toBe('ok');
});

test("the browser is CHROMIUM_PATH, else the one on PATH, else Playwright's own", ({ runs }) => {
  const [onPath, set] = ['bin/chromium', 'mine'].map((file) => write(runs, file, ''));
  const PATH = dirname(onPath);
  expect(findBrowser({ PATH, CHROMIUM_PATH: set }).executablePath).toBe(set);
  expect(findBrowser({ PATH }).executablePath).toBe(onPath);
  expect(findBrowser({ PATH: runs.folder })).not.toHaveProperty('executablePath');
  expect(() => findBrowser({ CHROMIUM_PATH: PATH })).toThrow(`CHROMIUM_PATH is ${PATH}, but there is no such file.`);
});
