import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Sources } from '../../src/patch/source/sources.js';
import { Reach } from '../../src/repair/reach.js';
import { ScratchProject } from '../patch/scratch-project.js';

const FILES = {
  'page.ts': "export const SAVE = '#old';",
  'other.ts': 'export const NAME = 1;',
  'barrel.ts': "export * from './page';",
  'own.spec.ts': "import './page';\ntest('a', () => page.click('#old'));\ntest('b', () => {});",
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@known/*": ["./*"] } } }',
  'node_modules/installed/package.json': '{ "exports": { "import": "./index.mjs" } }',
  'kit/package.json': '{ "main": "build.js" }',
  'kit/build.js': '',
};
const testIn = (entry, line = 2) => ({ id: `${entry}:${line}`, file: entry, entry, line, project: entry });
const SUITE = [testIn('own.spec.ts'), testIn('own.spec.ts', 3), testIn('next.spec.ts')];

/** The tests that may reach an edit of `#old` in a file, which the first test has gone through. */
function reaching(file, files, runner = 'Playwright', dependencies = []) {
  const all = { ...FILES, ...files };
  const { root } = new ScratchProject(all);
  mkdirSync(join(root, 'node_modules/@team'));
  symlinkSync(join(root, 'kit'), join(root, 'node_modules/@team/kit'), 'junction');
  const change = { file, edits: [{ start: all[file].indexOf('#old'), before: '#old', after: '#new' }] };
  const target = { path: join(root, file), original: all[file], applied: [] };
  const reached = new Reach(new Sources(root), runner, SUITE, new Map(dependencies)).of(
    change,
    target,
    SUITE.slice(0, 1),
  );
  return SUITE.filter(reached.includes).map(({ id }) => id);
}

test.for([
  ["import './barrel';", true],
  ["import '@known/page';", true],
  ["import page = require('./page');", true],
  ["await import('./page');", true],
  ['await import(name);', true],
  ["require(join(folder, 'page'));", true],
  ["import '@from-a-referenced-tsconfig/page';", true],
  ["import '#page';", true],
  ["import '@team/kit';", true],
  ["import './missing';", true],
  ['test((', true],
  ["import './other'; import '@known/other'; await import('./other');", false],
  ["import 'node:fs'; import 'path'; import 'installed';", false],
  ["import type { Page } from './page';", false],
])('a test file with %j may reach a page object: %s', ([code, mayReach]) => {
  expect(reaching('page.ts', { 'next.spec.ts': code }).includes('next.spec.ts:2')).toBe(mayReach);
});

test('where no import explains how a test came to an edit, any test may', () => {
  expect(reaching('page.ts', { 'own.spec.ts': '', 'next.spec.ts': '' })).toHaveLength(3);
});

test('an edit in the body of a test reaches its serial group, or its Mocha file', () => {
  const files = { 'next.spec.ts': 'await import(name);' };
  const serial = `test.describe.configure({ mode: 'serial' }); ${FILES['own.spec.ts']}`;
  expect([
    reaching('own.spec.ts', files),
    reaching('own.spec.ts', { ...files, 'own.spec.ts': serial }),
    reaching('own.spec.ts', files, 'Mocha'),
  ]).toEqual([['own.spec.ts:2'], ['own.spec.ts:2', 'own.spec.ts:3'], ['own.spec.ts:2', 'own.spec.ts:3']]);
});

test('under Mocha, any test may reach shared code', () => {
  expect(reaching('page.ts', { 'next.spec.ts': '' }, 'Mocha')).toHaveLength(3);
});

test('a test reaches what its set-up projects do, at any remove', () => {
  const dependencies = [
    ['next.spec.ts', ['between']],
    ['between', ['own.spec.ts']],
  ];
  expect(reaching('own.spec.ts', {}, 'Playwright', dependencies)).toEqual(['own.spec.ts:2', 'next.spec.ts:2']);
});
