import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { activityOf } from '../../src/driver/activity.js';
import { Scrubber } from '../../src/engine/privacy/scrubber.js';
import { SharedValues } from '../../src/engine/privacy/shared-values.js';
import { TypedValues } from '../../src/engine/privacy/typed-values.js';
import { Records } from '../../src/engine/records.js';
import { RunLedger } from '../../src/engine/run-ledger.js';
import { Skeletons } from '../../src/engine/skeletons.js';
import { changedIdentity } from '../../src/match/changed-identity.js';
import { toRecord } from '../../src/match/element-record.js';
import { safeAddress } from '../../src/portable/address.js';
import { digestOfWords } from '../../src/portable/text.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { savedCase } from '../match/snapshots.js';

/** A run in which a set-up and another test have typed these values. Each test has a worker of its own. */
function run({ setUp = [], other = [], variables = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'heal-run-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'ledger');
  const start = (name = 'mine', source = 'test', key = 'of this run') =>
    new TypedValues(
      PLAYWRIGHT,
      new Scrubber(variables, new SharedValues({ ledger: new RunLedger(file), key })),
      name,
      source,
    );
  const [first, second] = [start('signs in', 'set-up'), start('other')];
  for (const value of setUp) first.add(value);
  for (const value of other) second.add(value);
  return { start, file };
}

const driver = { location: () => ({ page: '/' }) };
const { capture } = savedCase('verb-in-an-id');

/** The entry that a test stores for a step whose element says `text`. `typed` gets `later` after the step. */
async function record(typed, selector, text, later) {
  const records = recordsOf(typed, []);
  const elements = [{ ...capture.elements[0], text }];
  const look = { fingerprint: '0.1:abc', capture: structuredClone({ ...capture, elements }) };
  const seen = { look, waitedMs: 0, activity: activityOf(driver) };
  records.made.add(await records.made.toEntry(records.nextKey(selector, driver), seen, driver));
  if (later) typed.add(later);
  return records.made.take()[0];
}

function recordsOf(typed, entries) {
  const memoryReader = {
    fingerprintOf: () => undefined,
    recordsOf: (key) => entries.filter(({ selector }) => selector === key.selector),
    recordsShaped: (_, shape) => entries.filter((entry) => entry.shape === shape),
  };
  return new Records(memoryReader, typed, { testIdAttributes: [] }, { project: '', test: 'mine' });
}

function recalled(typed, selector, entry) {
  const records = recordsOf(typed, [entry]);
  return records.find(records.nextKey(selector, driver))?.targets[0].text;
}

test("other tests' values are hidden, and cannot be read on disk or by another run", () => {
  const { start, file } = run({ setUp: ['Olu'], other: ['velvet-otter-77'] });
  expect(start().hide('Olu has VELVET-OTTER-77')).toBe('‹secret› has ‹secret›');
  const lines = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
  expect(lines.map(([, entry]) => /Olu|velvet/.test(entry + atob(entry)))).toEqual([false, false]);
  expect(start('mine', 'test', 'of another run').hide('velvet-otter-77')).toBe('velvet-otter-77');
});

test('a record comes back whole whichever tests have run, and a row that is gone is like no other', () => {
  const rows = ['Zebediah Quarterdeck', 'ada@example.com', 'eve@example.com', '4242 4242 4242 4242'];
  const stored = run({ other: [rows[0]] })
    .start()
    .stringify({ rows });
  expect(stored).not.toMatch(/Zebediah|example|4242/);
  const alone = run().start();
  alone.see(rows.join('\n'));
  expect(alone.parse(stored)).toEqual({ rows });
  const later = run().start();
  later.see('bob@example.com\neve@example.com\n5555 5555 5555 4444');
  const sealed = expect.stringMatching(/^‹.*›$/);
  expect(later.parse(stored).rows).toEqual([sealed, sealed, 'eve@example.com', sealed]);
});

test('words that another test types stay in selectors, names and edits', () => {
  const typed = run({ setUp: ['Invoices'], other: ['Settings', 'Olu', '2024', 'Quarterly report'] }).start();
  const finding = {
    reason: 'Settings of Olu for 2024',
    replacement: { selector: '#invoices >> text="Quarterly report"' },
    renames: [{ of: 'class', from: 'bills', to: 'invoices' }],
    suggestion: { kind: 'expected-text', from: 'Bills', to: 'Invoices' },
  };
  expect(typed.hideIn(finding)).toEqual(finding);
  expect([typed.bringsData(finding.replacement.selector, '#old'), typed.isWritable('invoices')]).toEqual([false, true]);
  expect(typed.hide('Quarterly report')).toBe('‹secret›');
  typed.hideInSelector('text="Quarterly report"');
  expect(typed.hide('Quarterly report')).toBe('Quarterly report');
});

test("a new selector may not hold another test's data", () => {
  const typed = run({ setUp: ['otter-7731-x'], other: ['heron-2290-y'] }).start();
  const brings = (selector) => typed.bringsData(selector, '#old');
  expect(['text="otter-7731-x"', '#heron-2290-y', '[title="a@b.org"]', '#new'].map(brings)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test("a selector with a set-up's value finds its record with a new value, with no set-up, and in an older memory", async () => {
  const [selector, name] = ['text="otter-7731-x-blue"', 'otter-7731-x-blue'];
  const entry = await record(run({ setUp: [name] }).start(), selector, name);
  expect(JSON.stringify(entry)).not.toContain('otter');
  expect(recalled(run().start(), selector, entry)).toBe(name);
  expect(recalled(run().start(), 'text="heron"', entry)).toBeUndefined();
  expect(
    run({ setUp: ['otter-9902-x-pink'] })
      .start()
      .hideInSelector('text="otter-9902-x-pink"'),
  ).toBe(entry.selector);
  const older = await record(run().start(), selector, name);
  expect(recalled(run({ setUp: [name] }).start(), selector, { ...older, shape: '' })).toBe(name);
});

test('a record of an address that is new in each run serves the next one', async () => {
  const entry = await record(run().start(), 'text="u1001@example.com"', 'Hi u1001@example.com');
  expect(entry.body).not.toContain('example');
  expect(recalled(run().start(), 'text="u1002@example.com"', entry)).toBe('Hi u1002@example.com');
});

test("another test's code is put back only while it is the same", () => {
  const stored = run({ other: ['482913'] })
    .start()
    .stringify(['Order 482913']);
  expect(stored).not.toContain('482913');
  expect(
    run({ other: ['482913'] })
      .start()
      .parse(stored),
  ).toEqual(['Order 482913']);
  expect(
    run({ other: ['482914'] })
      .start()
      .parse(stored),
  ).toEqual(JSON.parse(stored));
});

test.for([
  ['typed before', (code) => record(typing(code), '#a', `Sent ${code}`)],
  ['typed later', (code) => record(run().start(), '#a', `Sent ${code}`, code)],
  ['typed in a set-up', (code) => record(run({ setUp: [code] }).start(), '#a', `Sent ${code}`)],
  ['in a variable', (code) => record(run({ variables: { SHOP_OTP: code } }).start(), '#a', `Sent ${code}`)],
  ['labelled', (code) => record(run().start(), '#a', `Your code is ${code}`)],
])('nothing in a record depends on a code that is %s', async ([, store]) => {
  const entry = await store('482913');
  expect(await store('105377')).toEqual(entry);
  expect(entry.print).toBe('0.1:hidden');
});

function typing(value) {
  const typed = run().start();
  typed.add(value);
  return typed;
}

test('a record with no code keeps its fingerprint, and so does its heal', async () => {
  const typed = typing('482913');
  expect((await record(typed, '#a', 'ada@example.com')).print).toBe('0.1:abc');
  expect(typed.stringify({ print: '0.1:abc' })).toBe('{"print":"0.1:abc"}');
  await record(typed, '#a', 'Sent 482913');
  expect(typed.stringify({ print: '0.1:abc' })).toBe('{"print":""}');
});

test('nothing in a skeleton or an address depends on a code', () => {
  const stored = (code) => {
    const typed = run().start();
    const skeletons = new Skeletons(typed);
    const word = digestOfWords(code);
    skeletons.receive({ id: 1, nodes: [[0, 'p', `${word} kept`, '']], texts: [[word, code]] });
    typed.add(code);
    return [skeletons.take(), safeAddress(`/verify?code=${code}`)];
  };
  expect(stored('K7Q2ZP')).toEqual(stored('4821'));
  expect(stored('4821')[0][0].body).toBe('[[0,"p","? kept",""]]');
  expect(safeAddress('/order?id=482913')).not.toBe(safeAddress('/order?id=482914'));
});

test('a button whose name holds a hidden code has not become another', () => {
  const named = (name, known) => {
    const elements = [{ ...capture.elements[0], kind: 'control', name, text: name }];
    return toRecord({ ...capture, elements, targets: 1, known }, []);
  };
  const hasChanged = (name) => changedIdentity(named(name, ['Copy K7Q2ZP']), named('Copy K7Q2ZP', [name]), []);
  expect(['Copy ‹secret›', 'Copy link'].map(hasChanged)).toEqual([false, true]);
});

test('a ledger gives a line once it is whole, and starts again when its file is removed', () => {
  const { file } = run();
  const ledger = new RunLedger(file);
  appendFileSync(file, '["a",1]\n["b",2]\n["a","zo');
  expect(ledger.read('a')).toEqual([1]);
  appendFileSync(file, 'ë"]\n');
  expect([ledger.read('a'), ledger.read('b')]).toEqual([[1, 'zoë'], [2]]);
  rmSync(file);
  ledger.add('a', 3);
  expect(ledger.read('a')).toEqual([3]);
});
