import { expect, test } from 'vitest';
import { titleOf } from '../../src/match/element-record.js';
import { guessesFor } from '../../src/match/guess/guesses-for.js';
import { newlyCommits } from '../../src/match/text/meaning.js';
import { REFUSED } from './changes.js';
import { matchOn, SNAPSHOTS } from './snapshots.js';

async function guessesOn(id, { hasRecord = true, successors = [] } = {}) {
  const { verdict, question, record, isList } = await matchOn(id);
  const guesses = guessesFor(verdict, question, { record: hasRecord ? record : undefined, isList, successors });
  return guesses.map(({ elements }) => elements);
}

test.each(Object.keys(REFUSED))('repair has nothing to try for %s', async (id) => {
  expect((await guessesOn(id)).flat().map(titleOf)).toEqual([]);
});

test.each([
  'other-words',
  'other-label',
  'button-became-a-div',
  'alert-became-plain-text',
  'alert-became-a-status',
  'same-text-under-another-label',
])('repair tries the proposal for %s', async (id) => {
  expect((await guessesOn(id))[0].map(({ ref }) => ref)).toEqual(SNAPSHOTS[id].finds['[is]']);
});

test.each([
  ['icon-font-became-a-drawing', 'Bold'],
  ['wrapper-merged-into-its-button', 'Centre'],
  ['number-that-the-page-shows', undefined],
  ['other-key', undefined],
  ['other-address', undefined],
  ['skeletons', undefined],
  ['row-gone', undefined],
  ['other-theme', undefined],
  ['tab-no-longer-active', undefined],
  ['other-amount', undefined],
  ['translation-key', undefined],
])("with no record, the locator's words in %s lead to %s", async (id, title) => {
  expect((await guessesOn(id, { hasRecord: false })).flat().map(titleOf)).toEqual(title ? [title] : []);
});

test.each([
  ['Start the trial', 'Pay now', true],
  ['Continue', 'Continue for $9', true],
  ['Keep', 'Send to all', true],
  ['Spara', 'Löschen', true],
  ['Delete selected', 'Move to Trash', false],
  ['Ok', 'Save', false],
])('after %j, %j newly pays, deletes or sends: %s', (before, now, answer) => {
  expect(newlyCommits(before, now)).toBe(answer);
});
