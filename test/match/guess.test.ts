import { expect, test } from 'vitest';
import { titleOf } from '../../src/match/element-record.js';
import { newlyCommits } from '../../src/match/text/meaning.js';
import { matchOn, SAVED_CASES, savedCase } from './snapshots.js';

async function guessesOn(id, { hasRecord = true } = {}) {
  const { candidates } = await matchOn({ ...savedCase(id), ...(!hasRecord && { capture: undefined }) });
  return candidates.filter(({ answer }) => answer !== 'refuse').map(({ elements }) => elements);
}

const REFUSED = SAVED_CASES.filter(({ answers }) => answers.join() === 'refuse').map(({ id }) => id);

test.each(REFUSED)('repair has nothing to try for %s', async (id) => {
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
  expect((await guessesOn(id))[0].map(({ ref }) => ref)).toEqual(savedCase(id).wanted);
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
