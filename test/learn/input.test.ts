import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findTraces } from '../../src/cli/learn/find-traces.js';
import { identifyTest } from '../../src/cli/learn/identify-test.js';
import { openZip } from '../../src/cli/learn/open-zip.js';
import { readEnding } from '../../src/cli/learn/read-ending.js';
import { after, before, filesOf, lines, start, zipOf } from './samples.js';

async function found(files) {
  const root = mkdtempSync(join(tmpdir(), 'playwright-heal-learn-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, 'in', name)), { recursive: true });
    writeFileSync(join(root, 'in', name), content);
  }
  const all = {};
  for await (const { place, error, folder } of findTraces(join(root, 'in')))
    all[relative(join(root, 'in'), place).replaceAll('\\', '/')] = error?.message ?? `a trace in ${folder}`;
  expect(readdirSync(root)).toEqual(['in']);
  return all;
}

const trace = zipOf({ 'test.trace': '' });

test('traces are found in folders and in zips, and a bad file costs only itself', async () => {
  const nested = (depth) => (depth === 0 ? trace : zipOf({ 'in.zip': nested(depth - 1) }));
  expect(
    await found({
      'a/trace.zip': trace,
      'artifact.zip': zipOf({ 'b/trace.zip': trace }),
      'cut.zip': trace.subarray(0, 40),
      'deep.zip': nested(3),
      'download.zip': zipOf({ 'orders.csv': '' }),
      'index.html': 'data:application/zip;base64,AAAA<',
      'node_modules/x/trace.zip': trace,
      'slip.zip': zipOf({ '../escaped.zip': trace }),
    }),
  ).toEqual({
    'a/trace.zip': 'a trace in a',
    'artifact.zip/b/trace.zip': 'a trace in b',
    'cut.zip': expect.stringMatching(/^it is damaged, or is no zip \(/),
    'deep.zip/in.zip/in.zip/in.zip': 'it lies more than 3 zips deep',
    'download.zip': 'it holds no trace. Tests leave traces when they run with --trace=on',
    'slip.zip': 'it is damaged, or is no zip (invalid relative path: ../escaped.zip)',
  });
});

test.for([
  [600e6, 'big has 600 MB, and the limit is 500 MB'],
  [400e6, 'it unpacks to more than 100 times its size, as no trace does'],
  [10, /^it is damaged, or is no zip \(too many bytes/],
])('an entry that declares %d bytes is refused', async ([size, message]) => {
  const zip = await openZip(zipOf({ big: 'x'.repeat(5000) }, { big: size }));
  await expect(zip.read('big')).rejects.toThrow(message);
});

const hook = (title) => before(title, 'hook', {}, { class: 'Test', title });
const ending = (events, files = {}) => readEnding(filesOf({ 'test.trace': lines(...events), ...files }));

test.for([
  ['passed', true, [start(), hook('After Hooks')]],
  ['caught an error', true, [start(), after('1', { error: {} }), hook('After Hooks')]],
  ['failed', false, [start(), { type: 'error' }, hook('After Hooks')]],
  ['was interrupted', false, [start(), hook('After Hooks'), hook('Worker Cleanup')]],
  ['never ended', false, [start()]],
  ['skipped itself', false, [start({ annotations: [{ type: 'skip' }] }), hook('After Hooks')]],
  ['was to fail', false, [start({ annotations: [{ type: 'fail' }] }), hook('After Hooks')]],
])('a test that %s has passed: %s', async ([, hasPassed, events]) => {
  expect(await ending(events)).toMatchObject({ hasPassed });
});

test('a trace that is unknown, damaged or cannot tell is refused, and no line of it is quoted', async () => {
  await expect(ending([start({ version: 11 })])).rejects.toThrow(/format 11, .* up to 10: upgrade/);
  await expect(ending([start({ version: 7 })])).rejects.toThrow(/older than that of Playwright 1.59/);
  await expect(readEnding(filesOf({ 'trace.trace': '' }))).rejects.toThrow(/cannot tell whether its test passed/);
  await expect(readEnding(filesOf({ 'test.trace': `${lines(start())}\n{"value":"hunter2` }))).rejects.toThrow(
    /^it is damaged: line 2 of test.trace is no trace event$/,
  );
  const healed = before('1', 'test.step', {}, { title: 'Healed locator-drift: …' });
  await expect(ending([start(), healed, hook('After Hooks')])).rejects.toThrow(/cannot tell at which steps/);
});

test('healed and warned-of selectors are doubted, but not one whose overlay was closed', async () => {
  const findings = [
    { outcome: 'healed', selector: '#old', replacement: { selector: '#new' } },
    { outcome: 'healed', selector: '#covered' },
    { outcome: 'warning', selector: '#other' },
  ];
  const sent = JSON.stringify({ version: 1, events: findings.map((finding) => ({ type: 'finding', finding })) });
  const attached = after('1', { attachments: [{ name: '_heal-events', sha1: 'abc' }] });
  const { doubted } = await ending([start(), attached, hook('After Hooks')], { 'resources/abc': sent });
  expect([...doubted]).toEqual(['#old', '#new', '#other']);
});

const project = (name, more = {}) => ({
  name,
  tests: [{ titlePath: ['shop/a.spec.ts', 'cart › big', 'works on mobile'], file: 'a.spec.ts', line: 3, ...more }],
});
const title = 'a.spec.ts:9 › cart › big › works on mobile';
const three = ['', 'chrome', 'Mobile chrome'].map((name) => project(name));

test.for([
  ['', { folder: 'a-cart-›-big-works-on-mobile' }],
  ['chrome', { folder: 'a-cart-›-big-works-on-mobile-chrome-retry1' }],
  ['Mobile chrome', { folder: 'a-c-1f2e3-works-on-mobile-Mobile-chrome-repeat2', given: 'chrome' }],
  ['chrome', { folder: 'data', reported: 'chrome', given: '' }],
  ['chrome', { folder: 'Downloads', given: 'chrome' }],
])('the project is %j for %j', ([name, hints]) => {
  expect(identifyTest(three, { title, ...hints })).toMatchObject({
    project: { name },
    titlePath: ['shop/a.spec.ts', 'cart › big', 'works on mobile'],
  });
});

test('a test that a helper declares is told from its twins by its folder or its report', () => {
  const long = 'a title so long that the name of its folder is cut in the middle';
  const declared = (testFile, name) => ({ titlePath: [`e2e/${testFile}`, name], testFile, file: 'help.ts', line: 2 });
  const tests = ['shop/a.spec.ts', 'shop/b.spec.ts'].flatMap((file) => [declared(file, 'pays'), declared(file, long)]);
  const fileOf = (name, hints) =>
    identifyTest([{ name: '', tests }], { title: `help.ts:2 › ${name}`, folder: 'data', ...hints }).titlePath[0];
  expect(fileOf('pays', { folder: 'shop-b-pays-retry1' })).toBe('e2e/shop/b.spec.ts');
  expect(fileOf(long, { folder: 'shop-b-a-title-so-long-tha-42e55-folder-is-cut-in-the-middle' })).toBe(
    'e2e/shop/b.spec.ts',
  );
  expect(fileOf('pays', { reported: '', reportedFile: 'e2e\\shop\\b.spec.ts' })).toBe('e2e/shop/b.spec.ts');
  expect(() => fileOf('pays')).toThrow('several test files declare its test through a helper');
});

test('a project is never guessed', () => {
  const identify = (projects, hints) => () => identifyTest(projects, { title, folder: 'Downloads', ...hints });
  expect(identify([project('chrome'), { name: 'setup', tests: [] }])().project.name).toBe('chrome');
  expect(identify(three)).toThrow(
    'it does not tell its project. Name one with --project: "", "chrome", "Mobile chrome"',
  );
  expect(identify([project('chrome')], { folder: 'a-works-on-mobile-firefox' })).toThrow(/no longer in the project/);
  expect(identify([project('chrome')], { reported: 'firefox' })).toThrow(/no longer in the project/);
  expect(identify(three, { title: 'a.spec.ts:3 › gone' })).toThrow('the suite has no test "a.spec.ts › gone"');
  expect(identify([project('', { isOptedOut: true })])).toThrow('its test is tagged @no-heal');
  expect(identify([{ ...project(''), isReadOnly: true }])).toThrow('the option memory is read-only');
});
