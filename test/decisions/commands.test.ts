import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { Decisions } from '../../src/decisions/decisions.js';
import { readDecisions } from '../../src/decisions/decisions-file.js';
import { pack } from '../../src/memory/pack.js';
import { writeMemory } from '../../src/memory/with-memory.js';
import { Worker } from '../../src/worker/worker.js';
import { savedCase } from '../match/snapshots.js';
import { heal, record, records, uses, warning } from '../reporter/samples.js';
import { test } from '../reporter/workspace.js';

const json = async (space, ...args) => JSON.parse((await space.cli(...args, '--json')).output);
const forgotten = (id) => ({ decision: 'forget', id, selector: '#save', replacement: '#save-order' });
const READ_ONLY = { heal: { memory: 'read-only' } };

function seenByWorker(space) {
  const worker = new Worker(space.root, space.path('ledger'), expect.unreachable);
  try {
    return worker.memoryReaderAt(space.memory).decisions();
  } finally {
    worker.close();
  }
}

test('forget drops a heal from the memory and the patch, for good unless it is undone', async ({ space }) => {
  const { id } = (await space.run([{ events: [heal()] }])).summary.findings[0];
  const known = () => [space.askMemory((memory) => memory.healOf(record())?.body), seenByWorker(space)];
  await expect(space.cli('forget', id, 'unknown')).rejects.toThrow('has no heal with the id unknown');
  expect(known()).toEqual([heal().finding.remember.body, []]);
  await space.cli('forget', id);
  expect([known(), space.has('heal-report/heal.patch')]).toEqual([[undefined, [forgotten(id)]], false]);
  expect(space.git('status', '--short')).toBe('?? heal-decisions.jsonl');
  expect((await space.cli('forget')).output).toBe(`Forgotten:\n${id}  #save → #save-order`);
  await space.cli('forget', '--undo', id);
  expect(known()).toEqual([undefined, []]);
});

test('a heal can be forgotten with only the memory, or with only the report', async ({ space }) => {
  const { id } = (await space.run([{ events: [heal()] }], READ_ONLY)).summary.findings[0];
  await space.cli('forget', id);
  expect([readDecisions(space.root), space.has('.heal')]).toEqual([[forgotten(id)], false]);
  await space.run([{ events: [heal()] }]);
  for (const path of ['heal-report', 'heal-decisions.jsonl']) rmSync(space.path(path), { recursive: true });
  await space.cli('forget', id);
  expect(readDecisions(space.root)).toEqual([forgotten(id)]);
});

function bodyOf(name) {
  const { capture } = savedCase('number-that-the-page-shows');
  return JSON.stringify({ capture: { ...capture, elements: [{ ...capture.elements[0], name, text: name }] } });
}

test('a warned-of step keeps its old record until the change is accepted', async ({ space }) => {
  const print = () => space.askMemory((memory) => memory.fingerprintOf(record()));
  const events = [warning({ pending: record({ print: 'print-2', body: bodyOf('Delete ‹1:upper›') }) })];
  await space.run([{ events: [records(record({ body: bodyOf('Save') }), record({ use: 3, body: bodyOf('Far') }))] }]);
  const { id } = (await space.run([{ events, status: 'failed' }])).summary.findings[0];
  await expect(space.cli('accept', id)).rejects.toThrow(`no change with the id ${id} waits`);
  await space.run([{ events }]);
  expect([await json(space, 'accept'), print()]).toMatchObject([{ accepted: [], waiting: [{ id }] }, 'print-1']);
  expect(space.has('heal-decisions.jsonl')).toBe(false);
  expect([await json(space, 'accept', id), print()]).toMatchObject([{ accepted: [{ id }], waiting: [] }, 'print-2']);
  const [before, now] = ['"Save"', '"Delete ‹…›"'].map((name) => expect.stringContaining(name));
  expect(seenByWorker(space)).toEqual([{ decision: 'accept', id, selector: '#save', before, now }]);
});

test('the warning of a run that wrote no memory can be accepted, once', async ({ space }) => {
  const comparison = { recorded: 'button "Save"', found: 'button "Delete"', evidence: [] };
  const { summary } = await space.run([{ events: [warning({ reasonKey: 'moved-on', comparison })] }], READ_ONLY);
  expect((await json(space, 'accept', '--all')).accepted).toMatchObject([{ id: summary.findings[0].id }]);
  expect(readDecisions(space.root)).toMatchObject([{ before: 'button "Save"', now: 'button "Delete"' }]);
  expect([await json(space, 'accept'), space.has('.heal')]).toEqual([{ accepted: [], waiting: [] }, false]);
});

test('a change that went away again cannot be accepted', async ({ space }) => {
  await space.run([{ events: [warning()] }]);
  await space.run([{ events: [uses('#save')] }]);
  expect((await json(space, 'accept', '--all')).accepted).toEqual([]);
});

function decideAsEarlierVersions(space) {
  const body = pack('{"alternatives":[{"selector":"#save-order"},{"selector":"text=Save"}]}');
  writeMemory(space.memory, (database) =>
    database.prepare("INSERT INTO forgotten VALUES ('', '#save', '/cart', 'old', ?)").run(body),
  );
  space.write({ '.heal/rejected.json': '{ "version": 1, "rejected": [{ "id": "one", "what": "an edit" },\n] }' });
}

test('the decisions of earlier versions count where they are, until a change moves them', async ({ space }) => {
  decideAsEarlierVersions(space);
  const decisions = new Decisions(space.root, space.memory);
  expect([decisions.rejectedIds, seenByWorker(space)]).toEqual([['one'], [forgotten('old')]]);
  expect(space.has('heal-decisions.jsonl')).toBe(false);
  decisions.reject('two', 'the edit of getByText(‹#abcdefgh6›)');
  expect(space.read('heal-decisions.jsonl')).toBe(`{"version":1}
{"decision":"forget","id":"old","selector":"#save","replacement":"#save-order"}
{"decision":"reject","id":"one","what":"an edit"}
{"decision":"reject","id":"two","what":"the edit of getByText(‹…›)"}
`);
  rmSync(space.path('heal-decisions.jsonl'));
  expect([new Decisions(space.root, space.memory).all, space.has('.heal/rejected.json')]).toEqual([[], false]);
});

test('forget with no id moves them, and an undone one does not come back', async ({ space }) => {
  decideAsEarlierVersions(space);
  expect((await space.cli('forget')).output).toContain('Moved 2 earlier decisions to heal-decisions.jsonl.');
  decideAsEarlierVersions(space);
  await space.cli('forget', '--undo', 'old');
  expect(seenByWorker(space)).toEqual([{ decision: 'reject', id: 'one', what: 'an edit' }]);
});
