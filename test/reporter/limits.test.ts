import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { checkIntegrity, connect } from '../../src/memory/connect.js';
import { writeMemory } from '../../src/memory/with-memory.js';
import { test } from './workspace.js';

const DRIVER = fileURLToPath(new URL('drive-reporter.mjs', import.meta.url));
const onPosix = test.skipIf(process.platform === 'win32');

async function drive(space, args, before = '') {
  const { stdout } = await promisify(exec)(
    `${before}"${process.execPath}" --expose-gc --single-threaded-gc --no-concurrent-array-buffer-sweeping "${DRIVER}" ${args}`,
    {
      cwd: space.root,
    },
  );
  return { stdout, messages: stdout.match(/(?<=degraded \(memory\): ).*/g) ?? [] };
}

function recordsIn(space, file = space.memory) {
  const database = connect(file, { readOnly: true });
  checkIntegrity(database);
  const { count } = database.prepare('SELECT count(*) AS count FROM records').get();
  database.close();
  return count;
}

test('5,000 recording tests send 60 MB, and the reporter keeps a tenth at most', { timeout: 120_000 }, async ({
  space,
}) => {
  const { stdout } = await drive(space, '5000 a');
  expect(Number(/5000 tests kept (\d+) MB/.exec(stdout)[1])).toBeLessThanOrEqual(6);
  expect(recordsIn(space)).toBe(20_000);
});

test('runs that share a memory at once all keep their records', async ({ space }) => {
  const runs = await Promise.all(['a', 'b', 'c'].map((name) => drive(space, `200 ${name}`)));
  expect([runs.flatMap(({ messages }) => messages), recordsIn(space)]).toEqual([[], 2400]);
  expect(JSON.parse(space.read('heal-report/summary.json')).degraded).toEqual([]);
});

test('a memory is made and updated on a file system that keeps no time of birth', async ({ space }) => {
  for (const name of ['a', 'b']) expect((await drive(space, `1 ${name} no-birthtime`)).messages).toEqual([]);
  expect(recordsIn(space)).toBe(8);
});

onPosix('a write that waits for a new memory goes to the file that has replaced it', async ({ space }) => {
  await drive(space, '1 a');
  const replacement = space.path('replacement.sqlite');
  renameSync(space.memory, replacement);
  const otherWriter = `
    const [library, memory, replacement] = process.argv.slice(1);
    const database = new (require(library).DatabaseSync ?? require(library))(memory);
    database.exec('PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE');
    console.log('locked');
    setTimeout(() => {
      require('node:fs').renameSync(replacement, memory);
      database.exec('COMMIT');
    }, 500);`;
  const library = isBuiltin('node:sqlite') ? 'node:sqlite' : 'better-sqlite3';
  const child = spawn(process.execPath, ['-e', otherWriter, library, space.memory, replacement]);
  await once(child.stdout, 'data');
  const { changes } = writeMemory(space.memory, (database) => database.prepare('DELETE FROM records').run());
  expect([changes, recordsIn(space)]).toEqual([4, 0]);
});

test('a memory that stays locked is left as it is', { timeout: 60_000 }, async ({ space }) => {
  await drive(space, '1 a');
  const other = connect(space.memory);
  other.exec('BEGIN EXCLUSIVE');
  const { messages } = await drive(space, '1 b');
  other.close();
  expect([messages, recordsIn(space)]).toEqual([['The memory is locked by another process.'], 4]);
});

onPosix('the file alone is whole after a kill in the middle of a large write', async ({ space }) => {
  await drive(space, '1 a');
  await expect(drive(space, '3000 b killed', 'exec ')).rejects.toMatchObject({ signal: 'SIGKILL' });
  // As a CI cache of that one file would.
  copyFileSync(space.memory, space.path('cached.sqlite'));
  expect([recordsIn(space, space.path('cached.sqlite')), statSync(space.memory).size < 1e6]).toEqual([4, true]);
  expect([(await drive(space, '1 c')).messages, recordsIn(space)]).toEqual([[], 8]);
  expect(readdirSync(space.path('.heal'))).toEqual(['memory.sqlite']);
});

onPosix('a write keeps the permissions of the file, and a link to it', async ({ space }) => {
  await drive(space, '1 a');
  renameSync(space.memory, space.path('kept.sqlite'));
  symlinkSync(space.path('kept.sqlite'), space.memory);
  chmodSync(space.memory, 0o660);
  await drive(space, '1 b');
  expect([recordsIn(space), lstatSync(space.memory).isSymbolicLink(), statSync(space.memory).mode & 0o777]).toEqual([
    8,
    true,
    0o660,
  ]);
});

test('a file that cannot be replaced is written in place', async ({ space }) => {
  await drive(space, '1 a');
  const { ino } = statSync(space.memory);
  const { messages } = await drive(space, '1 b mounted');
  expect([messages, recordsIn(space), statSync(space.memory).ino]).toEqual([[], 8, ino]);
  expect(readdirSync(space.path('.heal'))).toEqual(['memory.sqlite']);
});

onPosix('a disk that fills up loses no earlier record', async ({ space }) => {
  await drive(space, '1 a');
  const { messages } = await drive(space, '400 b', 'ulimit -f 600; ');
  expect([messages, recordsIn(space)]).toEqual([[expect.stringContaining('The disk is full')], 4]);
  expect(readdirSync(space.path('.heal'))).toEqual(['memory.sqlite']);
});

onPosix('a read-only memory is read, and one message says why it is not written', async ({ space }) => {
  await drive(space, '1 a');
  const modes = { '.': 0o777, 'heal-report': 0o777, '.heal/memory.sqlite': 0o444, '.heal': 0o555 };
  for (const [path, mode] of Object.entries(modes)) chmodSync(space.path(path), mode);
  const { messages } = await drive(space, '1 b unprivileged');
  chmodSync(space.path('.heal'), 0o755);
  expect([messages, recordsIn(space)]).toEqual([[expect.stringContaining('is read-only')], 4]);
  expect(space.read('heal-report/events.jsonl')).toMatch(/"trend":\[\{"runId"/);
});

test("with no SQLite binary, Node's own is used, or else there is a report and one message with the cure", async ({
  space,
}) => {
  await drive(space, '1 a');
  const { messages } = await drive(space, '1 b no-sqlite');
  expect([messages, recordsIn(space)]).toEqual(
    isBuiltin('node:sqlite') ? [[], 8] : [[expect.stringMatching(/SQLite did not load.*Use Node 22\.13 or later/)], 4],
  );
  expect(JSON.parse(space.read('heal-report/summary.json')).degraded).toHaveLength(messages.length);
});

test('loading the reporter loads no package', () => {
  const importsOf = (file) =>
    [
      ...readFileSync(new URL(`../../dist/${file}`, import.meta.url), 'utf8').matchAll(
        /^(?:import|\} from).*"(.+)";$/gm,
      ),
    ].flatMap(([, name]) => (name.startsWith('./') ? importsOf(name) : [name]));
  const names = importsOf('reporter.js');
  expect(names).toContain('node:fs');
  expect(names.filter((name) => !name.startsWith('node:'))).toEqual([]);
});
