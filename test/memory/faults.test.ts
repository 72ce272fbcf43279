import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { connect } from '../../src/memory/connect.js';
import { FORMAT } from '../../src/memory/migrations.js';
import { heal, record, records, uses } from '../reporter/samples.js';
import { test } from '../reporter/workspace.js';

const key = record();

/** What a worker gets, and the events that it would send about it. */
function askTwice(space) {
  const events = [];
  const onDegraded = (reason) => events.push({ type: 'degraded', part: 'memory', reason });
  const [found] = space.askMemory((memory) => [memory.recordsOf(key), memory.recordsOf(key)], onDegraded);
  return { found, events };
}

function change(space, sql) {
  const database = connect(space.memory);
  database.exec(sql);
  database.close();
}

const DAMAGE = {
  'is not a database': () => Buffer.from('not a database, but long enough to have a header'.repeat(9)),
  'is cut short': (bytes) => bytes.subarray(0, 9000),
  'has one bad page': (bytes, page) => bytes.fill(0xff, (page - 1) * 4096, page * 4096),
};

test.for(Object.keys(DAMAGE))('a memory that %s is set aside, with one message', async (kind, { space }) => {
  await space.run([{ events: [records(key)] }]);
  const database = connect(space.memory);
  const page = database.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'records'").get().rootpage;
  database.close();
  const damaged = DAMAGE[kind](readFileSync(space.memory), page);
  writeFileSync(space.memory, damaged);

  const { found, events } = askTwice(space);
  expect([found, events.length]).toEqual([[], 1]);
  const { output } = await space.run([{ events: [...events, heal()] }]);
  const aside = readdirSync(space.path('.heal')).find((name) => name.includes('damaged'));
  expect(output.match(/.*degraded.*/g)).toEqual([
    `playwright-heal is degraded (memory): The memory file is damaged. It was set aside as ${aside}, and a new one was begun.`,
  ]);
  expect(readFileSync(space.path(`.heal/${aside}`)).equals(damaged)).toBe(true);
  expect(space.askMemory((memory) => memory.healOf(key))).toBeDefined();
});

test.for([
  ['PRAGMA user_version = 99', /has format 99, .* upgrade playwright-heal/],
  ['PRAGMA application_id = 7', /another program's database/],
])('after %s the memory is left alone', async ([sql, message], { space }) => {
  await space.run([{ events: [records(key)] }]);
  change(space, sql);
  const before = readFileSync(space.memory);
  const { found, events } = askTwice(space);
  const { summary } = await space.run([{ events: [...events, records(key)] }]);
  expect([found, summary.degraded]).toEqual([[], [{ part: 'memory', reason: expect.stringMatching(message) }]]);
  expect(readFileSync(space.memory).equals(before)).toBe(true);
});

test('a worker says once that the memory is locked, and reads again when it is free', async ({ space }) => {
  await space.run([{ events: [records(key)] }]);
  const other = connect(space.memory);
  other.exec('BEGIN EXCLUSIVE');
  const reasons = [];
  const answers = space.askMemory(
    (memory) => [memory.fingerprintOf(key), memory.fingerprintOf(key), other.close() ?? memory.fingerprintOf(key)],
    (reason) => reasons.push(reason),
  );
  expect([answers, reasons]).toEqual([[undefined, undefined, 'print-1'], ['The memory is locked by another process.']]);
});

test('a write in place that was killed half-way is rolled back before the next run reads', async ({ space }) => {
  await space.run([{ events: [records(key)] }]);
  const killed = `const Sqlite = process.getBuiltinModule('node:sqlite')?.DatabaseSync ?? require('better-sqlite3');
    const database = new Sqlite(process.argv[1]);
    database.exec("PRAGMA cache_size = 1; BEGIN; UPDATE records SET print = 'torn', body = randomblob(900000)");
    process.kill(process.pid, 'SIGKILL');`;
  spawnSync(process.execPath, ['-e', killed, space.memory]);
  expect(askTwice(space).events[0].reason).toMatch(/cut off/);
  expect((await space.run([{ events: [uses('#save')] }])).summary.degraded).toEqual([]);
  expect([askTwice(space).found[0].print, readdirSync(space.path('.heal'))]).toEqual(['print-1', ['memory.sqlite']]);
});

test.for(Array.from({ length: FORMAT }, (_, index) => index + 1))(
  'a stored memory of format %i opens',
  async (format, { space }) => {
    mkdirSync(space.path('.heal'));
    copyFileSync(new URL(`../stored/memory-${format}.sqlite`, import.meta.url), space.memory);
    expect((await space.cli('accept')).output).toContain('It now finds button "Delete".');
    const { summary } = await space.run([{ events: [heal()] }]);
    expect([summary.degraded, summary.findings[0].runs, summary.findings[0].chosenByModel]).toEqual([[], 2, false]);
    expect(askTwice(space).found).toMatchObject([key]);
  },
);

test('a worker reads a memory of format 1 that nothing has upgraded, and leaves it as it is', ({ space }) => {
  const stored = readFileSync(new URL('../stored/memory-1.sqlite', import.meta.url));
  space.write({ '.heal/memory.sqlite': stored });
  expect(askTwice(space)).toMatchObject({ found: [key], events: [] });
  expect(readFileSync(space.memory).equals(stored)).toBe(true);
});
