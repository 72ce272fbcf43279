import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse } from '@babel/parser';
import { traverseFast } from '@babel/types';
import { expect, test } from 'vitest';

/**
 * What each folder of src may import, besides itself. `type x` allows only types from x, and `lazy x` only types and
 * `await import()`. `node` stands for Node's own modules. Any folder may import `portable`.
 */
const MAY_IMPORT = {
  '.': 'fixtures, type config, @playwright/test',
  agents: 'config, engine, events, node, ai, @ai-sdk/openai, zod, cheerio',
  cli:
    'config, corpus, events, mcp, memory, patch, reporter, syntax, lazy agents, node, lazy @playwright/test, ' +
    'type @babel/types, magic-string, diff, @modelcontextprotocol/sdk',
  config: 'events, node, zod, lazy fuse.js',
  corpus: 'type engine, fixtures, match, relocate, reporter, selector, type dom, node, type @playwright/test, zod',
  detectors: 'engine, match, relocate, selector, type dom, lazy diff',
  dom: 'dom-accessibility-api, css-selector-generator',
  engine: 'type config, detectors, type events, match, relocate, selector, type dom, node',
  events: 'node',
  fixtures:
    'config, engine, events, memory, selector, syntax, lazy agents, type dom, match, node, @playwright/test, ' +
    'type @babel/types, type tldts',
  match: 'selector, type dom, fuse.js',
  mcp: 'memory, patch, reporter, type @modelcontextprotocol/sdk, zod',
  memory: 'type events, selector, type engine, node, type better-sqlite3',
  patch: 'events, selector, syntax, node, @babel/parser, type @babel/types, diff, magic-string, get-tsconfig, zod',
  portable: '',
  relocate: 'engine, match, repair, selector, type dom, type events',
  repair: 'match, selector, type dom',
  reporter: 'config, events, fixtures, memory, patch, lazy diff, node, type @playwright/test, zod',
  selector: '',
  syntax: 'node, type @babel/parser, type @babel/types',
};
const declaredBy = (folder) => MAY_IMPORT[folder]?.split(', ').filter(Boolean) ?? [];

const HEAVY = /^(ai|@ai-sdk\/.*|cheerio|zod|fuse\.js|diff|magic-string|@babel\/.*|@modelcontextprotocol\/.*)$/;

const src = new URL('../src/', import.meta.url);
const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : '.');
const files = readdirSync(src, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => inspect(file, readFileSync(new URL(file, src), 'utf8')));

function inspect(file, code) {
  const imports = [];
  const privateNames = [];
  traverseFast(
    parse(code, { sourceType: 'module', plugins: ['typescript'], createImportExpressions: true }),
    (node) => {
      const source = (node.type === 'TSImportType' ? node.argument : node.source)?.value;
      const isType = node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type';
      if (source) imports.push({ ...targetOf(file, source), how: isType ? 'type' : howOf(node) });
      const keys = node.type === 'ObjectPattern' ? node.properties.map(({ key }) => key) : [node.property];
      privateNames.push(...keys.map((key) => key?.name ?? key?.value).filter((name) => /^_[a-z]/.test(name)));
    },
  );
  return { file, imports, privateNames, lines: code.split('\n').length - 1 };
}

function howOf(node) {
  return node.type === 'ImportExpression' ? 'lazy' : 'static';
}

function targetOf(file, source) {
  if (isBuiltin(source)) return { source, target: 'node' };
  if (!source.startsWith('.')) return { source, target: /^(@[^/]+\/)?[^/]+/.exec(source)[0] };
  const path = posix.join(posix.dirname(file), source).replace(/\.js$/, '.ts');
  return { source, target: folderOf(path), path };
}

function breaches({ file, imports }) {
  const allowed = [folderOf(file), 'portable', ...declaredBy(folderOf(file))];
  const prefixes = { static: [''], lazy: ['', 'lazy '], type: ['', 'lazy ', 'type '] };
  return imports
    .filter(({ target, how }) => !prefixes[how].some((prefix) => allowed.includes(prefix + target)))
    .map(({ source, how }) => `${file}: ${how} import of ${source}`);
}

test('each folder imports only what it declares', () => {
  expect(files.flatMap(breaches)).toEqual([]);
  expect(files.filter(({ file }) => !(folderOf(file) in MAY_IMPORT)).map(({ file }) => file)).toEqual([]);
});

test('each folder imports all that it declares', () => {
  const used = files.flatMap(({ file, imports }) => imports.map(({ target }) => `${folderOf(file)}: ${target}`));
  const declared = Object.keys(MAY_IMPORT).flatMap((folder) =>
    declaredBy(folder).map((entry) => `${folder}: ${entry.replace(/^(type|lazy) /, '')}`),
  );
  expect(declared.filter((entry) => !used.includes(entry))).toEqual([]);
});

test.for([
  ['engine/a.ts', "import type { Page } from '@playwright/test'"],
  ['detectors/a/b.ts', "export * from '../../fixtures/a.js'"],
  ['dom/a.ts', "import { join } from 'path'"],
  ['match/a.ts', "await import('node:fs')"],
  ['match/a.ts', "import { probe } from '../dom/probes.js'"],
  ['selector/a.ts', "type Page = import('@playwright/test').Page"],
  ['fixtures/a.ts', "import { createAdvisor } from '../agents/create-advisor.js'"],
])('%s may not have: %s', ([file, code]) => {
  expect(breaches(inspect(file, code))).toHaveLength(1);
});

test("only fixtures touches Playwright's private API", () => {
  // The Model Context Protocol has a public `_meta`.
  const outside = files.filter(({ file }) => !['fixtures', 'mcp'].includes(folderOf(file)));
  expect(outside.flatMap(({ file, privateNames }) => privateNames.map((name) => `${file}: ${name}`))).toEqual([]);
  const uses = "locator._expect(); frame?.['_channel']; const { _mode } = options";
  expect(inspect('a.ts', uses).privateNames).toEqual(['_expect', '_channel', '_mode']);
});

test.for(['index.ts', 'reporter/index.ts'])('loading %s loads no heavy package', (entry) => {
  const loaded = new Set([entry]);
  const heavy = [];
  for (const path of loaded) {
    for (const { source, how, path: next } of files.find(({ file }) => file === path).imports) {
      if (how === 'static' && next) loaded.add(next);
      if (how === 'static' && HEAVY.test(source)) heavy.push(`${path}: ${source}`);
    }
  }
  expect(heavy).toEqual([]);
});

test('no source file is longer than 250 lines', () => {
  expect(files.filter(({ lines }) => lines > 250).map(({ file }) => file)).toEqual([]);
});
