// The script comes first, since it fakes the clock.
import './script.js';

import { afterEach, expect, test, vi } from 'vitest';
import { DETECTORS } from '../../src/detectors/index.js';
import { readSnapshot } from '../../src/snapshot/read-snapshot.js';
import { savedCase } from '../match/snapshots.js';
import { Script } from './script.js';

afterEach(() => vi.clearAllTimers());

/** The outcome of a click on a stale locator, after a test in another worker may have passed with a heal of it. */
async function outcomeOf(change, stale, healedTo) {
  const body = JSON.stringify({
    alternatives: [{ selector: healedTo }],
    title: 'Other words',
    print: '',
    confidence: 0.9,
  });
  const shared = healedTo ? [{ project: '', selector: stale, page: '/elsewhere', by: 'rules', body }] : [];
  const script = new Script({ snapshot: savedCase(change), detectors: DETECTORS, shared });
  const { elements } = readSnapshot(savedCase(change).snapshot);
  script.page['.new'] = [elements.find(({ tag }) => tag === 'button').ref];
  await script.run('act', stale, { timeout: 1000 });
  return script.findings.map(({ outcome, reasonKey }) => reasonKey ?? outcome);
}

test('a step that only lacks evidence takes the heal that another test has passed with', async () => {
  expect(await outcomeOf('icon-with-no-evidence', '.glyph')).toEqual(['no-evidence']);
  expect(await outcomeOf('icon-with-no-evidence', '.glyph', '.new')).toEqual(['healed']);
});

test("another test's heal does not settle other words", async () => {
  expect(await outcomeOf('other-words', '#deploy', '.new')).toEqual(['reworded-control']);
});
