import { readdirSync } from 'node:fs';
import { expect, vi } from 'vitest';
import * as z from 'zod/mini';
import { SUMMARY } from '../../src/reporter/summary.js';
import { finding, heal, record, records, refusal, uses, warning } from './samples.js';
import { test } from './workspace.js';

test('a green run prints nothing and leaves no patch', async ({ space }) => {
  await space.run([{ events: [heal()] }]);
  const { output, summary } = await space.run([{ events: [records(record()), uses('#save')] }]);
  expect(output).toBe('');
  expect(summary).toMatchObject({ commit: space.git('rev-parse', 'HEAD'), healed: 0, degraded: [], findings: [] });
  expect(readdirSync(space.path('heal-report')).sort()).toEqual([
    'events.jsonl',
    'fixes.json',
    'index.html',
    'summary.json',
  ]);
  expect(readdirSync(space.path('.heal'))).toEqual(['memory.sqlite']);
});

test('one stale locator is one finding, whichever tests, retries and projects meet it', async ({ space }) => {
  const { summary, output } = await space.run([
    { events: [heal()], status: 'failed' },
    { events: [heal()], retry: 1 },
    { events: [heal()], project: 'mobile' },
    { events: [heal({ by: 'memory' })], title: 'saves twice' },
    { events: [refusal()], title: 'removes', status: 'failed' },
    { events: [uses('#other')], title: 'browses' },
  ]);
  expect(SUMMARY.safeParse(summary).error).toBeUndefined();
  expect(summary).toMatchObject({
    status: 'failed',
    tests: { total: 5, passed: 4, healed: 3, failed: 1 },
    healed: 1,
    refused: 1,
    byClass: { 'locator-drift': { healed: 1, refused: 1 }, timing: { healed: 0 } },
    fixes: { total: 1 },
    affectedFiles: ['pages/cart.ts'],
  });
  expect(summary.findings[1]).toMatchObject({
    state: 'confirmed',
    by: 'rules',
    location: { file: 'pages/cart.ts', line: 4 },
  });
  expect(output).toBe(`playwright-heal: 1 healed, 1 refused, 1 flaky
  refused     pages/cart.ts:4  locator('#remove')
              Nothing on the page is like #remove.
  flaky       a.spec.ts:2  saves
              It failed and then passed. No request of the app was seen, so the attempts cannot be compared.
  healed      pages/cart.ts:4  locator('#save') → locator('#save-order') (3 tests)
Report: heal-report/index.html
Patch: heal-report/heal.patch (1 fix in 1 file)
To mend the tests, with each edit proven and shown first:
  npx --no playwright-heal repair --last-failed`);
  space.git('apply', 'heal-report/heal.patch');
  expect(space.read('pages/cart.ts')).toContain("locator('#save-order')");
});

test('the order in which tests end does not show', async ({ space }) => {
  const attempts = ['a', 'b', 'c'].flatMap((title) => [
    { title, events: [heal({ reason: `as seen by ${title}` })] },
    { title: `${title}2`, status: 'failed', events: [refusal({ reason: title })] },
  ]);
  const options = { heal: { memory: 'read-only' } };
  const first = (await space.run(attempts, options)).summary;
  const second = (await space.run(attempts.toReversed(), options)).summary;
  expect([second.findings, second.causes]).toEqual([first.findings, first.causes]);
});

test('an id survives a moved line and another outcome, but not another file', async ({ space }) => {
  const idIn = async (make, file, line) => {
    const chain = [{ method: 'locator', selector: '#save', stack: [{ file, line, column: 1 }] }];
    return (await space.run([{ events: [make({ selector: '#save', chain })], status: 'failed' }])).summary.findings[0]
      .id;
  };
  const id = await idIn(heal, 'pages/cart.ts', 4);
  expect(await idIn(refusal, 'pages/cart.ts', 40)).toBe(id);
  expect(await idIn(heal, 'pages/other.ts', 4)).not.toBe(id);
});

test('steps with no locator are told apart by their action and page', async ({ space }) => {
  const goto = (page) =>
    finding({
      selector: '',
      locator: '',
      chain: [],
      class: 'timing',
      outcome: 'healed',
      action: 'goto',
      reason: 'Retried.',
      page,
    });
  expect((await space.run([{ events: [goto('/a'), goto('/a'), goto('/b')] }])).summary.healed).toBe(2);
});

test.for([
  { status: 'failed' },
  { status: 'timedOut' },
  { status: 'interrupted' },
  { status: 'failed', expectedStatus: 'failed' },
  { status: 'passed', expectedStatus: 'failed' },
  { status: 'skipped', expectedStatus: 'skipped' },
])('an attempt that ends %o confirms, patches and remembers nothing', async (ending, { space }) => {
  const { summary } = await space.run([{ events: [heal(), records(record())], ...ending }]);
  expect(summary.findings[0].state).toBe('unconfirmed');
  expect(summary.tests.healed).toBe(0);
  expect(space.has('heal-report/heal.patch')).toBe(false);
  expect(space.askMemory((memory) => [memory.fingerprintOf(record()), memory.healOf(record())])).toEqual([
    undefined,
    undefined,
  ]);
});

test('a refusal that the test expected or handled is not counted', async ({ space }) => {
  const { summary } = await space.run([
    { events: [refusal()] },
    { events: [refusal()], title: 'known bug', status: 'failed', expectedStatus: 'failed' },
  ]);
  expect([summary.refused, summary.causes]).toEqual([0, []]);
});

test('refusals with one cause are grouped across tests', async ({ space }) => {
  const cause = { key: '500 /api/cart', summary: 'GET /api/cart answered 500' };
  const { summary, output } = await space.run([
    { title: 'a', status: 'failed', events: [refusal({ selector: '#a' })] },
    { title: 'b', status: 'failed', events: [refusal({ selector: '#b', cause })] },
    { title: 'c', status: 'failed', events: [refusal({ selector: '#c', cause })] },
  ]);
  expect(summary.causes.map(({ key, tests }) => [key, tests])).toEqual([
    ['500 /api/cart', 2],
    ['gone #a', 1],
  ]);
  expect(output).toContain('One cause fails 2 tests: GET /api/cart answered 500');
});

test('git names the changes that removed a stale token, and no others', async ({ space }) => {
  space.write({ 'app.html': '<a id="remove">\n<p>Empty cart</p>\n', 'moved.html': 'remove\nx\ny\nz\n' });
  const lastGreenCommit = space.commit('Green');
  space.write({ 'moved.html': 'x\ny\nz\nremove\n' });
  space.commit('Move a line');
  space.write({ 'app.html': '<a id="remove-item">\n<p>Empty cart</p>\n' });
  const culprit = space.commit('Rename the button');
  space.write({ 'app.html': '<a id="remove-item">\n' });
  const cause = { lastGreenCommit, staleTokens: ['remove', 'Empty cart', '--output=x (*'] };
  const { summary, output } = await space.run([{ status: 'failed', events: [refusal({ cause })] }]);
  expect(summary.causes[0].suspects).toEqual([
    { commit: culprit, subject: 'Rename the button', removed: ['remove'], files: ['app.html'] },
    { commit: null, subject: 'Uncommitted changes', removed: ['Empty cart'], files: ['app.html'] },
  ]);
  expect(output).toContain(`Commit ${culprit.slice(0, 7)} (Rename the button) removed "remove" from app.html`);
});

test('a last green commit that the clone lacks is said to be missing', async ({ space }) => {
  const cause = { lastGreenCommit: 'a'.repeat(40), staleTokens: ['remove'] };
  const { summary } = await space.run([{ status: 'failed', events: [refusal({ cause })] }]);
  expect(summary.causes[0].gitNote).toMatch(/not in this clone/);
});

test('with no git the patch is still made, and one message says so', async ({ space }) => {
  vi.stubEnv('PATH', space.path('nowhere'));
  const { summary, output } = await space.run([{ events: [heal()] }]);
  expect(summary).toMatchObject({ commit: null, fixes: { total: 1 }, degraded: [{ part: 'git' }] });
  expect(output).toMatch(/npx --no playwright-heal apply$/);
});

test('model calls add up, and each degraded reason is printed once', async ({ space }) => {
  const call = {
    type: 'model-call',
    call: { role: 'locator', model: 'm', inputTokens: 100, outputTokens: 5, ms: 9, cost: 0.1 },
  };
  const degraded = { type: 'degraded', part: 'model', reason: 'It answered 429.' };
  const { summary, output } = await space.run(['a', 'b', 'c'].map((title) => ({ title, events: [call, degraded] })));
  expect(summary.tokens).toEqual({ calls: 3, input: 300, output: 15, total: 315, cost: 0.3 });
  expect(output).toBe('playwright-heal is degraded (model): It answered 429.');
});

test('events come from a file too, and a batch that is broken or newer costs only itself', async ({ space }) => {
  space.write({ 'batch.json': JSON.stringify({ version: 1, events: [heal()] }) });
  const batches = [
    { path: space.path('batch.json') },
    { body: Buffer.from('{"vers') },
    { body: Buffer.from('{"version":2}') },
  ];
  const { summary } = await space.run([
    { events: [], attachments: batches.map((batch) => ({ name: '_heal-events', ...batch })) },
  ]);
  expect(summary.healed).toBe(1);
  expect(summary.degraded.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('event format 2'),
    expect.stringContaining('could not be read'),
  ]);
});

test('page text cannot steer the terminal or a CI runner', async ({ space }) => {
  const { output } = await space.run([{ events: [warning({ reason: 'a\n::error::b \u001b[2J ##[group]c \u202e' })] }]);
  expect(output).toContain(' a ::error::b  [2J ## [group]c\n');
});

test('off writes and removes nothing', async ({ space }) => {
  space.write({ 'heal-report/summary.json': '{}', '.env': 'HEAL_MODE=OFF' });
  await space.run([{ events: [] }]);
  expect([readdirSync(space.path('heal-report')), space.has('.heal')]).toEqual([['summary.json'], false]);
});

test('an unknown option gets one hint, and a bad value does not crash the reporter', async ({ space }) => {
  expect((await space.run([{ events: [] }], { heal: { formfil: true } })).output).toBe(
    'playwright-heal: The option heal.formfil does not exist, and is ignored. Did you mean heal.formFill?',
  );
  expect((await space.run([{ events: [], status: 'failed' }], { heal: { mode: 'loud' } })).summary.status).toBe(
    'failed',
  );
});

test("a report folder at the project's root leaves the project's files alone", async ({ space }) => {
  space.write({ 'index.html': '<h1>The app</h1>', 'notes.txt': 'mine' });
  const options = { heal: { reportDir: '.' } };
  await space.run([{ events: [heal()] }], options);
  const { summary } = await space.run([{ events: [uses('#save')] }], options);
  expect([space.read('index.html'), space.read('notes.txt'), space.has('heal.patch')]).toEqual([
    '<h1>The app</h1>',
    'mine',
    false,
  ]);
  expect(summary).toMatchObject({
    healed: 0,
    degraded: [{ reason: expect.stringContaining('index.html there is not ours') }],
  });
});

test('a report folder that cannot be written costs one message, and the memory is still kept', async ({ space }) => {
  space.write({ 'heal-report': 'a file' });
  const { output, result } = await space.run([{ events: [records(record())] }]);
  expect(output).toBe(
    'playwright-heal is degraded (report): The report folder could not be written: a file is in its place.',
  );
  expect([result, space.askMemory((memory) => memory.fingerprintOf(record()))]).toEqual([undefined, 'print-1']);
});

test('the published JSON Schema is that of the summary', async () => {
  const schema = { title: 'summary.json of playwright-heal', ...z.toJSONSchema(SUMMARY, { io: 'input' }) };
  const readable = JSON.stringify(schema, (key, value) => (key === 'maximum' ? undefined : value), 2);
  await expect(`${readable}\n`).toMatchFileSnapshot('../../schema/summary.schema.json');
});
