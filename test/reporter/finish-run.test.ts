import { expect, vi } from 'vitest';
import { findSuspects } from '../../src/reporter/find-suspects.js';
import { makePlan } from '../../src/reporter/make-plan.js';
import { heal, record, records } from './samples.js';
import { test } from './workspace.js';

vi.mock('../../src/reporter/make-plan.js', { spy: true });
const real = await vi.importActual('../../src/reporter/make-plan.js');

test('the memory is saved before planning begins', async ({ space }) => {
  let stored;
  makePlan.mockImplementationOnce((...given) => {
    stored = space.askMemory((memory) => [memory.fingerprintOf(record()), memory.healOf(record())?.by]);
    return real.makePlan(...given);
  });
  const { summary } = await space.run([{ events: [records(record()), heal()] }]);
  expect([stored, summary.fixes.total]).toEqual([['print-1', 'rules'], 1]);
});

test('a run whose planning has no time names what it left', async ({ space }) => {
  makePlan.mockImplementationOnce((project, ...rest) => real.makePlan({ ...project, mostMs: 0 }, ...rest));
  const { summary, output } = await space.run([{ events: [heal()] }]);
  expect([summary.healed, summary.fixes.total]).toEqual([1, 0]);
  expect(output).toContain(
    'degraded (patch): Planning ran out of time, so there is no edit for 1 locator: pages/cart.ts:4. A run of fewer tests has less to plan.',
  );
});

test('a search of git that has no time says how many causes it left', async ({ space }) => {
  const cause = (key) => ({ key, lastGreenCommit: space.git('rev-parse', 'HEAD'), staleTokens: ['save'] });
  const entries = [];
  for await (const entry of findSuspects(space.root, [cause('a'), cause('b')], 1)) entries.push(entry);
  expect(entries.map(({ note, reason }) => note ?? reason)).toEqual([
    'The time for searching git was used up.',
    'The time for searching git was used up.',
    'The time for searching git was used up. No commit is named for 2 causes.',
  ]);
});
