import { afterEach, expect, test, vi } from 'vitest';
import { Script } from './script.js';

afterEach(() => vi.clearAllTimers());

const AMBIGUOUS = { ok: false, type: 'ambiguous', message: 'strict mode violation.', mayHaveActed: false };

/** A check on `.sheet`, which a detector would narrow to `#meant`. Gives the selectors dispatched, and the findings. */
async function check({ visible, failure = AMBIGUOUS, options, ...step }) {
  const remedies = [{ name: 'relocate', apply: async () => ({ worked: true, did: 'Narrowed.' }) }];
  const detect = async () => ({ problem: 'It finds two.', replacement: { selector: '#meant' }, remedies });
  const script = new Script({ options, detectors: [{ class: 'locator-drift', detect }] });
  script.driver.count = async (selector) => {
    const matches = selector.startsWith('#meant') ? ['meant'] : ['meant', 'twin'];
    return matches.filter((match) => !selector.includes('visible') || visible.includes(match)).length;
  };
  const seen = [];
  const perform = async (selector) => (seen.push(selector) && selector === '#meant' ? { ok: true } : failure);
  await script.run('absence', '.sheet', { perform, ...step });
  expect(script.faults).toEqual([]);
  return [...seen, ...script.findings.map(({ outcome, reasonKey }) => reasonKey ?? outcome)];
}

test.for([
  ['a wait, with both matches hidden', { visible: [] }],
  ['a wait, with only its own element visible', { visible: ['meant'] }],
  ['a query whose own element is visible beside another', { visible: ['meant', 'twin'], queriesOnce: true }],
])('a strict-mode error is healed in %s', async ([, step]) => {
  expect(await check(step)).toEqual(['.sheet', '#meant', 'healed']);
});

test.for([
  ['a wait, with the other match visible', { visible: ['twin'] }],
  ['a wait, with both visible', { visible: ['meant', 'twin'] }],
  ['a query, with only the other match visible', { visible: ['twin'], queriesOnce: true }],
  ['a wait for the element to be detached', { visible: [], countsHidden: true }],
])('a strict-mode error stays in %s', async ([, step]) => {
  expect(await check(step)).toEqual(['.sheet', 'other-match-present']);
});

test('an unsafe narrowing is not proposed in the mode observe either', async () => {
  expect(await check({ visible: ['twin'], options: { mode: 'observe' } })).toEqual(['.sheet', 'other-match-present']);
});

test('any other failure of a check for absence stays', async () => {
  expect(await check({ visible: ['meant'], failure: { ...AMBIGUOUS, type: 'timeout' } })).toEqual([
    '.sheet',
    'absence',
  ]);
});

test('a strict-mode error is under the same policy as any failure', async () => {
  expect(await check({ visible: [], options: { maxHeals: 0 } })).toEqual(['.sheet', 'heals-spent']);
  expect(await check({ visible: [], handled: true })).toEqual(['.sheet']);
});
