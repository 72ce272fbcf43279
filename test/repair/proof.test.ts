import { expect, test } from 'vitest';
import { Proof } from '../../src/repair/proof.js';
import { Results } from '../../src/repair/results.js';

/**
 * `tests` maps a title to `{ needs, reaches, passes }`, where the first two have a letter for each edit. By default a
 * test passes if it has the edits that it needs. The time lasts for `limit` tests, and a slow one takes all there is.
 */
async function prove(tests, { isForAll = true, limit = Infinity, unread = [] } = {}) {
  const all = Object.entries(tests).map(([id, more]) => ({ id, title: id, needs: '', reaches: '', ...more }));
  const claims = [...new Set(all.flatMap(({ needs }) => [...needs]))].sort().map((id) => {
    const own = all.filter(({ needs }) => needs.includes(id));
    return { change: { id, file: `${id}.ts`, tests: own }, tests: own, isForAll };
  });
  const runs = [];
  let left = limit;
  const run = async (changes, due, share) => {
    const has = (edit) => changes.some(({ id }) => id === edit);
    runs.push(`${changes.map(({ id }) => id).join('')}: ${due.map(({ id }) => id).join(' ')}`);
    const results = new Map();
    let time = share * left;
    for (const { id, needs, passes = () => [...needs].every(has), isSlow } of due) {
      const took = isSlow ? time : Math.min(1, time);
      if (took < Infinity) [time, left] = [time - took, left - took];
      if (isSlow || took < 1) break;
      results.set(id, { outcome: passes(has) ? 'passed' : 'failed', errors: [`${id} failed`], unread });
    }
    return results;
  };
  const reaches = (test, { id }) => (test.needs + test.reaches).includes(id);
  const faults = await new Proof(new Results({ tests: all, reaches, run })).faultsOf(claims, new Set());
  const said = [...faults].map(([{ id }, { kind, failures }]) => [
    id,
    [kind, ...failures.map(({ test }) => test.id)].join(' '),
  ]);
  return { faults: Object.fromEntries(said), runs };
}
const never = () => false;

test('the tests that edits mend run once, and then those that may reach them', async () => {
  expect(await prove({ one: { needs: 'a' }, two: { needs: 'b' }, near: { reaches: 'b' }, far: {} })).toEqual({
    faults: {},
    runs: ['ab: one two', 'ab: near'],
  });
});

test('an edit is not proven by a test that passed only together with a dropped one', async () => {
  const { faults } = await prove({ both: { needs: 'ab' }, other: { needs: 'b', passes: never } });
  expect(faults).toEqual({ a: 'failed both', b: 'failed other' });
});

test('an edit is not dropped for the failure that another one causes', async () => {
  const { faults } = await prove({ both: { needs: 'ab', passes: never }, own: { needs: 'a' } });
  expect(faults).toEqual({ b: 'failed both' });
});

test('an edit that is said to mend only the tests that pass needs one of them', async () => {
  const tests = { good: { needs: 'a' }, bad: { needs: 'a', passes: never }, worse: { needs: 'b', passes: never } };
  expect((await prove(tests, { isForAll: false })).faults).toEqual({ b: 'failed worse' });
});

test('of many edits, only the one that breaks a test is dropped, and the rest pass without it', async () => {
  const edits = 'abcdefghijkl';
  const own = Object.fromEntries([...edits].map((id) => [id, { needs: id }]));
  const { faults, runs } = await prove({ ...own, victim: { reaches: edits, passes: (has) => !has('j') } });
  expect([faults, runs.at(-1)]).toEqual([{ j: 'breaks victim' }, 'abcdefghikl: victim']);
});

test('a test that fails anyway, or only now and then, counts against no edit', async () => {
  const failsFirst = (times) => (has) => !has('a') || times-- <= 0;
  const { faults } = await prove({
    own: { needs: 'a', passes: failsFirst(1) },
    broken: { reaches: 'a', passes: never },
    flaky: { reaches: 'a', passes: failsFirst(2) },
  });
  expect(faults).toEqual({});
});

test('an edit whose text the runner never loaded is not proven by a test that passes', async () => {
  expect((await prove({ one: { needs: 'a' }, two: { needs: 'b' } }, { unread: ['b.ts'] })).faults).toEqual({
    b: 'unread',
  });
});

test('what was proven when the time ran out is kept', async () => {
  const tests = { one: { needs: 'a' }, two: { needs: 'b' }, three: { needs: 'c', isSlow: true } };
  expect((await prove(tests, { limit: 10 })).faults).toEqual({ c: 'time' });
});

test('time is left to run the rest without an edit that the time did not last for', async () => {
  const tests = { one: { needs: 'a', reaches: 'b' }, two: { needs: 'b' }, slow: { reaches: 'b', isSlow: true } };
  const { faults, runs } = await prove(tests, { limit: 10 });
  expect([faults, runs]).toEqual([{ b: 'time' }, expect.arrayContaining(['a: one'])]);
});

test('a proof may take all of the time that it has', async () => {
  const own = Object.fromEntries([...'abcdefghi'].map((id) => [id, { needs: id }]));
  expect((await prove(own, { limit: 10 })).faults).toEqual({});
});
