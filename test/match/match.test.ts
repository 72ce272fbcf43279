import { expect, test } from 'vitest';
import { withLineage } from '../../src/match/element-record.js';
import { HEALED, PROPOSED, REFUSED } from './changes.js';
import { matchOn, SNAPSHOTS } from './snapshots.js';
import { UPGRADED, UPGRADED_AND_BROKEN } from './upgrades.js';

const verdictOn = async (id, options) => (await matchOn(id, options)).verdict;

const refsOf = ({ elements }) => elements?.map(({ ref }) => ref);

/** The changes that each reason must decide. Another veto that happens to hold is not enough. */
const DECIDED_BY = {
  'other-item': [
    'number-that-the-page-shows',
    'number-of-another-screen',
    'word-that-the-page-shows',
    'other-address',
    'other-form',
  ],
  'other-item-number': ['other-key', 'other-day', 'other-id-in-an-address'],
  'other-variant': [
    'other-theme',
    'other-colour-around-its-text',
    'other-layout',
    'other-rating',
    'signed-out',
    'other-priority',
    'item-in-another-list',
  ],
  'stand-in': ['skeletons', 'broken-player'],
  'lost-state': [
    'tab-no-longer-active',
    'field-no-longer-wrong',
    'message-in-another-tone',
    'job-in-a-state-with-no-known-word',
  ],
  'lost-class': ['qualifier-lost', 'qualifier-swapped'],
  'lost-attribute': ['no-longer-required', 'flag-lost'],
  'mere-mention': ['only-mentioned'],
  'other-action': ['offers-a-wait', 'offers-a-retry'],
  'under-way': ['done-already'],
  'other-unit': ['other-format', 'other-unit'],
  'other-choice': ['other-option', 'other-radio-button', 'other-link-in-its-place'],
  'other-name': ['other-person'],
  'new-question': ['answer-in-a-new-dialog'],
  'not-a-field': ['field-became-text'],
  'one-is-password': ['now-a-password'],
  'translation-key': ['translation-key'],
  'missing-value': ['missing-value'],
  opposite: ['opposite-verb'],
  'other-number': ['other-amount'],
  destroys: ['now-destroys'],
  'opposite-markup': ['arrow-turned'],
  'other-row': ['row-gone'],
  'missing-parameter': ['text-of-its-scope-gone'],
  'other-position': ['first-is-now-second'],
  'expected-text': ['expected-text-reworded'],
  'other-dialog': ['other-dialog'],
  'other-landmark': ['moved-to-the-footer'],
  'known-rival': ['only-its-neighbour-is-left'],
  'mere-wrapper': ['only-its-cell-is-left'],
  'other-heading': ['under-another-heading'],
  'other-container': ['item-has-left-its-list'],
  hidden: ['now-hidden'],
  'not-its-name': ['other-words-with-no-record'],
  'asks-for-state': ['state-with-no-record'],
  'other-owner': ['deletes-something-else'],
  'other-address': ['version-in-an-address'],
  'reworded-control': ['unknown-words-added', 'other-words', 'same-text-under-another-label'],
  'reworded-field': ['other-label'],
  'no-evidence': ['icon-with-no-evidence'],
  'lost-role': ['button-became-a-div', 'alert-became-plain-text', 'alert-became-a-status'],
  'other-key': ['other-author'],
  'other-question': ['other-question'],
  'unproven-container': ['scope-gone'],
  tie: ['now-twice'],
  'names-several': ['two-with-no-record'],
};
const reasonFor = (id) => Object.keys(DECIDED_BY).find((key) => DECIDED_BY[key].includes(id));

test.each(Object.keys(HEALED))('%s is healed', async (id) => {
  expect(refsOf(await verdictOn(id))).toEqual(SNAPSHOTS[id].finds['[is]']);
});

test.each(Object.keys(REFUSED))('%s is refused', async (id) => {
  const { matched, nearest, proposal } = await verdictOn(id);
  expect([matched, proposal, nearest.why.key]).toEqual([false, undefined, reasonFor(id)]);
});

test.each(Object.keys(PROPOSED))('%s is proposed', async (id) => {
  const { matched, proposal } = await verdictOn(id);
  expect([matched, proposal.why.key, refsOf(proposal)]).toEqual([false, reasonFor(id), SNAPSHOTS[id].finds['[is]']]);
});

test.each([...Object.keys(HEALED), ...Object.keys(REFUSED), ...Object.keys(PROPOSED)])(
  '%s has the same answer from a record with no page',
  async (id) => {
    const [without, withPage] = [await verdictOn(id, { hasPage: false }), await verdictOn(id)];
    expect([refsOf(without), without.nearest?.why.key]).toEqual([refsOf(withPage), withPage.nearest?.why.key]);
  },
);

test.each(Object.keys(UPGRADED))('%s is healed', async (id) => {
  const verdict = await verdictOn(id);
  expect(refsOf(verdict), verdict.nearest?.why.key).toEqual(SNAPSHOTS[id].finds['[is]']);
});

test.each(Object.entries(UPGRADED_AND_BROKEN))('%s is not healed', async (id, [, , , , reason]) => {
  const { matched, nearest } = await verdictOn(id);
  expect([matched, nearest?.why.key]).toEqual([false, reason]);
});

test('the option reworded sets aside other words, and no other doubt or veto', async () => {
  const ids = ['other-words', 'button-became-a-div', 'opposite-verb', 'translation-key'];
  const verdicts = await Promise.all(ids.map((id) => verdictOn(id, { healsRewording: true })));
  expect(verdicts.map(({ matched }) => matched)).toEqual([true, false, false, false]);
});

test('an element that an earlier step of the green run saw is not the renamed one', async () => {
  const earlier = withLineage(SNAPSHOTS['verb-in-an-id'].survey, []);
  expect((await verdictOn('verb-in-an-id', { earlier })).nearest.why.key).toBe('earlier-screen');
});
