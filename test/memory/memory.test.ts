import { readFileSync, statSync } from 'node:fs';
import { expect } from 'vitest';
import { connect } from '../../src/memory/connect.js';
import { Spool } from '../../src/memory/spool.js';
import { openSqlite } from '../../src/memory/sqlite.js';
import { heal, record, records, refusal, uses } from '../reporter/samples.js';
import { test } from '../reporter/workspace.js';

const key = record();

test('with no memory every answer is empty, and no file appears', ({ space }) => {
  const reasons = [];
  const answers = space.askMemory(
    (memory) => [memory.fingerprintOf(key), memory.recordsOf(key), memory.healOf(key), memory.successRateOf('wait')],
    (reason) => reasons.push(reason),
  );
  expect([answers, reasons, space.has('.heal')]).toEqual([[undefined, [], undefined, undefined], [], false]);
});

test("a step gets its own test's records first, then a few of other tests' on its page", async ({ space }) => {
  const own = [record(), record({ use: 1 }), record({ page: '/home' })];
  const others = Array.from({ length: 9 }, (_, index) => record({ test: `other ${index}` }));
  const strangers = [record({ project: 'mobile', print: 'small' }), record({ test: 'x', page: '/home' })];
  await space.run([{ events: [records(...others, ...own, ...strangers)] }]);
  const commit = space.git('rev-parse', 'HEAD');
  const found = space.askMemory((memory) => memory.recordsOf(key));
  expect(found.slice(0, 3)).toEqual(own.map((each) => ({ ...each, commit, order: expect.any(Number) })));
  expect(found.slice(3).map((each) => each.test)).toEqual([8, 7, 6, 5, 4].map((index) => `other ${index}`));
  expect(
    space.askMemory((memory) => [memory.fingerprintOf(key), memory.fingerprintOf({ ...key, project: 'mobile' })]),
  ).toEqual(['print-1', 'small']);
});

test('records of one shape come newest first', async ({ space }) => {
  for (const selector of ['text=b', 'text=c', 'text=a'])
    await space.run([{ events: [records(record({ selector, shape: 'text=' }))] }]);
  const found = space.askMemory((memory) => memory.recordsShaped(key, 'text='));
  expect(found.map(({ selector }) => selector)).toEqual(['text=a', 'text=c', 'text=b']);
});

test('a record at a new address replaces those on pages where its test has not been again', async ({ space }) => {
  const pagesOf = (test) =>
    space.askMemory((memory) => memory.recordsOf(record({ test, page: '/' })).map(({ page }) => page));
  await space.run([
    { events: [records(key, record({ page: '/trips/alps' }), record({ page: '/trips/alps', test: 'other' }))] },
  ]);
  await space.run([{ events: [uses('#back'), records(record({ page: '/trips/isles' }))] }]);
  expect([pagesOf('saves'), pagesOf('other')]).toEqual([['/cart', '/trips/isles'], ['/trips/alps']]);
});

test("records of one shape on the test's other pages come last, and only from the newest few", async ({ space }) => {
  const pages = ['/cart', '/d', '/a', '/c', '/b'];
  await space.run([{ events: [records(...pages.map((page) => record({ page })))] }]);
  const found = space.askMemory((memory) => memory.recordsShaped(key, key.shape));
  expect(found.map(({ page }) => page)).toEqual(['/cart', '/b', '/c', '/a']);
});

test('only a passing test moves the last green commit', async ({ space }) => {
  await space.run([{ events: [records(key)] }]);
  const green = space.commit('Second');
  await space.run([{ events: [uses('#save')] }]);
  space.commit('Third');
  await space.run([{ events: [uses('#save')], status: 'failed' }]);
  expect(space.askMemory((memory) => memory.recordsOf(key)[0].commit)).toBe(green);
});

test('a heal is remembered until its locator works again for every test', async ({ space }) => {
  const remembered = () => space.askMemory((memory) => memory.healOf(key));
  await space.run([{ events: [heal()] }]);
  expect(remembered()).toEqual(heal().finding.remember);
  await space.run([
    { events: [uses('#save')], title: 'other' },
    { events: [heal({ remember: undefined })], status: 'failed' },
  ]);
  await space.run([{ events: [uses('#save')], project: 'mobile' }]);
  expect(remembered()).toBeDefined();
  await space.run([{ events: [uses('#save')] }]);
  expect(remembered()).toBeUndefined();
});

test('a read-only run changes no byte, and still counts the runs before it', async ({ space }) => {
  await space.run([{ events: [heal()] }]);
  const before = readFileSync(space.memory);
  const { summary } = await space.run([{ events: [heal(), records(key)] }], { heal: { memory: 'read-only' } });
  expect([readFileSync(space.memory).equals(before), summary.findings[0].runs]).toEqual([true, 2]);
});

test('a remedy has a success rate after five tries, and skips are no tries', async ({ space }) => {
  const tried = (result, index) => refusal({ selector: `#a${index}`, trail: [{ remedy: 'scroll', result }] });
  const rateAfter = async (...results) => {
    await space.run([{ events: results.map(tried), status: 'failed' }]);
    return space.askMemory((memory) => memory.successRateOf('scroll'));
  };
  expect(await rateAfter('worked', 'failed', 'failed', 'failed', 'skipped')).toBeUndefined();
  expect(await rateAfter('worked')).toBe(0.4);
});

const onDay = (day) => new Date(Date.UTC(2030, 0, 1 + day));
const selectorsIn = (space) => {
  const database = connect(space.memory, { readonly: true });
  const selectors = database
    .prepare('SELECT selector FROM records ORDER BY 1')
    .all()
    .map(({ selector }) => selector);
  database.close();
  return selectors;
};

test('what whole runs have long left unused is forgotten, but never by a filtered run', async ({ space }) => {
  const filler = Array.from({ length: 300 }, (_, index) =>
    record({ selector: '#old', use: index, body: crypto.randomUUID().repeat(9) }),
  );
  const kept = [record(), record({ selector: '#remove', test: 'removes' })];
  await space.run([{ events: [records(...kept, ...filler, record({ test: 'deleted' }))] }], { startTime: onDay(0) });
  const full = statSync(space.memory).size;
  const attempts = [{ events: [uses('#save')] }, { title: 'removes', status: 'failed', events: [refusal()] }];
  for (let day = 200; day < 212; day++)
    await space.run(attempts, { startTime: onDay(day), options: { _commandHash: 'grep' } });
  for (let day = 212; day < 221; day++) await space.run(attempts, { startTime: onDay(day) });
  expect(selectorsIn(space)).toHaveLength(303);
  for (let day = 221; day < 223; day++) await space.run(attempts, { startTime: onDay(day) });
  expect(selectorsIn(space)).toEqual(['#remove', '#save']);
  expect(statSync(space.memory).size).toBeLessThan(full);
});

test('the record of a frame lives as long as a locator that enters it', async ({ space }) => {
  const inFrame = '#pay >> internal:control=enter-frame >> #card';
  const recorded = ['#pay', inFrame, '#unused'].map((selector) => record({ selector }));
  await space.run([{ events: [records(...recorded)] }], { startTime: onDay(0) });
  for (let day = 200; day < 212; day++) await space.run([{ events: [uses(inFrame)] }], { startTime: onDay(day) });
  expect(selectorsIn(space)).toEqual(['#pay', inFrame]);
});

test('a locator with a new argument in each run does not grow without bound', async ({ space }) => {
  for (let day = 0; day < 40; day++) {
    await space.run([{ events: [records(record({ selector: `text=order ${day}`, shape: 'text=' }))] }], {
      startTime: onDay(day),
    });
  }
  expect(selectorsIn(space)).toHaveLength(31);
  expect(selectorsIn(space)).toContain('text=order 39');
});

test('a spool gives back what moved to disk, in order', () => {
  const spool = new Spool(7);
  const items = Array.from({ length: 30 }, (_, index) => ({ index, body: Buffer.from(`é${index}`) }));
  for (const item of items) spool.add(item);
  expect([...spool]).toEqual(items);
  spool.close();
});

test("a worker's look-ups use an index, so their cost does not grow with the memory", async ({ space }) => {
  await space.run([{ events: [records(key)] }]);
  const prototype = Object.getPrototypeOf(openSqlite(':memory:', false));
  const { prepare } = prototype;
  const plans = [];
  prototype.prepare = function (sql) {
    if (sql.includes('@')) plans.push(...prepare.call(this, `EXPLAIN QUERY PLAN ${sql.replace(/@\w+/g, "''")}`).all());
    return prepare.call(this, sql);
  };
  try {
    space.askMemory((memory) => {
      for (const ask of ['fingerprintOf', 'recordsOf', 'recordsShaped', 'healOf']) memory[ask](key, '');
    });
  } finally {
    prototype.prepare = prepare;
  }
  expect(plans.length).toBeGreaterThanOrEqual(6);
  // All of one test's entries may be gone through, but only in the index.
  const isNarrow = /^SEARCH .*(\(project=\? AND \w+=\? AND \w+=\?|COVERING INDEX \w+ \(project=\? AND test=\?)/;
  expect(plans.map(({ detail }) => detail).filter((step) => !isNarrow.test(step))).toEqual([]);
});

test('records share a skeleton, which goes when the last of them is replaced', async ({ space }) => {
  const recorded = (digest, ...uses) => ({
    ...records(...uses.map((use) => record({ use, skeleton: digest }))),
    skeletons: [{ digest, body: `[[0,"body .${digest}","",""]]` }],
  });
  const stored = () => space.askMemory((memory) => ['first', 'second', 'third'].map(memory.skeletonOf));
  await space.run([{ events: [recorded('first', 0, 1)] }]);
  await space.run([{ events: [recorded('second', 0)] }]);
  expect(stored()).toEqual(['[[0,"body .first","",""]]', '[[0,"body .second","",""]]', undefined]);
  await space.run([{ events: [recorded('third', 1)] }]);
  expect(stored().map(Boolean)).toEqual([false, true, true]);
  expect(space.askMemory((memory) => memory.recordsOf(key)).map(({ skeleton }) => skeleton)).toEqual([
    'second',
    'third',
  ]);
});
