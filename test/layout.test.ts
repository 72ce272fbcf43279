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
  '.': 'fixtures, mocha, selenium, wdio, worker, type config, type webdriver, @playwright/test',
  'app-history': 'type events, node, diff',
  cli:
    'app-history, config, decisions, driver, engine, events, fixtures, locate, match, memory, patch, races, reasons, repair, reporter, selector, syntax, worker, lazy model, type dom, type snapshot, node, ' +
    'lazy @playwright/test, type @babel/types, magic-string, cross-spawn, diff, zod, yauzl, @modelcontextprotocol/sdk',
  config: 'events, node, zod, lazy fuse.js, type dotenv, type encoding-sniffer, type ci-info',
  decisions: 'config, engine, events, memory, node, zod, type jsonc-parser, type write-file-atomic',
  detectors: 'driver, effects, engine, locate, match, reasons, selector, snapshot, type events, lazy diff',
  dom: 'driver, snapshot, type selector, dom-accessibility-api, css-selector-generator',
  driver: 'selector, snapshot, type events',
  effects: 'match, type driver, type events, type reasons',
  engine: 'driver, effects, events, match, races, reasons, selector, type config, type snapshot, node',
  events: 'type reasons, node',
  fixtures:
    'config, driver, engine, events, selector, syntax, worker, type match, node, @playwright/test, type @babel/types',
  locate: 'driver, engine, match, reasons, selector, type events, type snapshot',
  match: 'selector, type reasons, type snapshot',
  memory: 'selector, type events, node, type better-sqlite3',
  mocha: 'engine, events, webdriver, node',
  model: 'config, engine, events, node, ai, @ai-sdk/openai, zod, cheerio',
  native: 'driver, selector, snapshot, htmlparser2, lazy fontoxpath',
  patch:
    'events, races, selector, syntax, node, @babel/parser, type @babel/types, diff, magic-string, get-tsconfig, zod',
  portable: '',
  provoke: 'driver, effects, engine, locate, match, races, selector, type events',
  races: 'type events',
  reasons: '',
  repair: 'engine, events, patch, syntax, node, type @babel/types, write-file-atomic',
  reporter:
    'app-history, config, events, fixtures, memory, patch, races, reasons, selector, diff, node, type @playwright/test, zod',
  selector: 'postcss-selector-parser',
  selenium:
    'engine, events, selector, webdriver, worker, lazy syntax, type config, type dom, type driver, node, selenium-webdriver',
  snapshot: '',
  syntax: 'node, type @babel/parser, type @babel/types',
  wdio: 'config, driver, engine, events, mocha, native, selector, snapshot, webdriver, worker, lazy syntax, type dom, type match, node, lazy import-meta-resolve',
  webdriver: 'config, driver, engine, events, selector, worker, lazy reporter, type dom, type match, node',
  worker:
    'config, decisions, detectors, driver, effects, engine, events, memory, provoke, races, selector, lazy app-history, lazy model, lazy syntax, type dom, type snapshot, node, type @babel/types, type tldts',
};
const declaredBy = (folder) => MAY_IMPORT[folder]?.split(', ').filter(Boolean) ?? [];

const HEAVY =
  /^(ai|@ai-sdk\/.*|cheerio|zod|fuse\.js|diff|magic-string|yauzl|htmlparser2|fontoxpath|@babel\/.*|@secretlint\/.*|@modelcontextprotocol\/.*)$/;

const src = new URL('../src/', import.meta.url);
const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : '.');
const files = readdirSync(src, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => inspect(file, readFileSync(new URL(file, src), 'utf8')));

function inspect(file, code) {
  const imports = [];
  const privateNames = [];
  const texts = [];
  traverseFast(
    parse(code, { sourceType: 'module', plugins: ['typescript'], createImportExpressions: true }),
    (node) => {
      const source = (node.type === 'TSImportType' ? node.argument : node.source)?.value;
      const isType = node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type';
      if (source) imports.push({ ...targetOf(file, source), how: isType ? 'type' : howOf(node) });
      const keys = node.type === 'ObjectPattern' ? node.properties.map(({ key }) => key) : [node.property];
      privateNames.push(...keys.map((key) => key?.name ?? key?.value).filter((name) => /^_[a-z]/.test(name)));
      if (/^(StringLiteral|TemplateElement|RegExpLiteral)$/.test(node.type))
        texts.push(code.slice(node.start, node.end));
    },
  );
  return { file, code, imports, privateNames, texts };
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
  ['fixtures/a.ts', "import { createAdvisor } from '../model/create-advisor.js'"],
])('%s may not have: %s', ([file, code]) => {
  expect(breaches(inspect(file, code))).toHaveLength(1);
});

/** The circles among the folders that share a parent, at any depth. Imports of types count too. */
function circlesIn(sources) {
  const next = new Map();
  for (const { file, imports } of sources) {
    for (const { path } of imports.filter(({ path }) => path)) {
      const [from, to] = [file, path].map((name) => name.split('/').slice(0, -1));
      const depth = from.findIndex((name, index) => name !== to[index]);
      if (depth < 0 || depth >= to.length) continue;
      const [importer, imported] = [from, to].map((names) => names.slice(0, depth + 1).join('/'));
      next.set(importer, new Set(next.get(importer)).add(imported));
    }
  }
  return [...next.keys()].filter((folder) => {
    const reached = new Set(next.get(folder));
    for (const other of reached) for (const further of next.get(other) ?? []) reached.add(further);
    return reached.has(folder);
  });
}

test('no folders import each other, directly or through others', () => {
  expect(circlesIn(files)).toEqual([]);
  const importing = (file, source) => inspect(file, `import type { A } from '${source}'`);
  const circle = [
    importing('x/a/1.ts', '../b/1.js'),
    importing('x/b/1.ts', '../c/1.js'),
    importing('x/c/1.ts', '../a/1.js'),
  ];
  expect([circlesIn(circle), circlesIn(circle.slice(1))]).toEqual([['x/a', 'x/b', 'x/c'], []]);
});

const importersOf = (folder) =>
  files
    .filter(({ file, imports }) => !file.startsWith(folder) && imports.some(({ path }) => path?.startsWith(folder)))
    .map(({ file }) => file);

test("only the dialects and Playwright's driver know the syntax of a selector", () => {
  const spells = ({ texts }) => texts.some((text) => /internal:|>>|\bnth=|visible=/.test(text));
  const spellers = files.filter(spells).map(({ file }) => posix.dirname(file));
  expect(new Set(spellers)).toEqual(
    new Set(['fixtures/driver', 'selector/playwright', 'selector/searches', 'selector/wdio']),
  );
  const importers = ['selector/playwright/', 'selector/selenium/', 'selector/wdio/'].flatMap(importersOf);
  expect(new Set(importers.filter((file) => /^(match|engine|locate|detectors|selector)/.test(file)))).toEqual(
    new Set(['selector/dialects.ts']),
  );
});

test('the rules that comments cite are those of the manual', () => {
  const manual = readFileSync(new URL('../docs/how-it-decides.md', import.meta.url), 'utf8');
  const named = [.../## The rules\n(.*?)\n## /s.exec(manual)[1].matchAll(/^\| \*\*(.*?)\*\*/gm)].map(([, name]) =>
    name.toLowerCase(),
  );
  const citations = files.flatMap(({ code }) => code.match(/\brules? (\d+|"[^"]+"( and "[^"]+")?)/gi) ?? []);
  expect(new Set(citations.flatMap((citation) => citation.match(/\d+|(?<= ")[^"]+/g)))).toEqual(new Set(named));
});

test("only three files name a framework's private members", () => {
  // `_healWorker` is our own fixture.
  const outside = files.filter(({ file }) => !/^(fixtures\/private-(api|runner)|wdio\/runners\/mocha)\.ts$/.test(file));
  const named = outside.flatMap(({ privateNames }) => privateNames);
  expect(new Set(named)).toEqual(new Set(['_healWorker']));
  const uses = "locator._expect(); frame?.['_channel']; const { _mode } = options";
  expect(inspect('a.ts', uses).privateNames).toEqual(['_expect', '_channel', '_mode']);
});

/** The packages that are loaded with a file, each with its importer. */
function loadedWith(entry) {
  const loaded = new Set([entry]);
  const packages = [];
  for (const path of loaded) {
    for (const { source, how, path: next } of files.find(({ file }) => file === path).imports) {
      if (how === 'static' && next) loaded.add(next);
      else if (how === 'static') packages.push({ path, source });
    }
  }
  return packages;
}

test.for(['index.ts', 'config.ts', 'reporter/index.ts', 'selenium.ts', 'mocha.ts', 'wdio.ts'])(
  'loading %s loads no heavy package',
  (entry) => {
    expect(loadedWith(entry).filter(({ source }) => HEAVY.test(source))).toEqual([]);
  },
);

test('no framework is needed for another', () => {
  const frameworksOf = (...entries) =>
    new Set(
      entries.flatMap(loadedWith).flatMap(({ source }) => /playwright|selenium|wdio|webdriverio/.exec(source) ?? []),
    );
  const commands = ['index', 'gate', 'apply', 'verify', 'repair', 'report', 'doctor', 'run', 'mcp'].map(
    (name) => `cli/${name}.ts`,
  );
  expect(frameworksOf('index.ts', 'config.ts', 'reporter/index.ts', ...commands)).toEqual(new Set(['playwright']));
  expect(frameworksOf('selenium.ts', 'mocha.ts', 'reporter/webdriver-run.ts', ...commands)).toEqual(
    new Set(['selenium']),
  );
  expect(frameworksOf('wdio.ts')).toEqual(new Set());
});
