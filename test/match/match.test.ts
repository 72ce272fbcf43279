import { describe, expect, test } from 'vitest';
import { answerTo, SAVED_CASES, savedCase } from './snapshots.js';

const TABLES = [...new Set(SAVED_CASES.map(({ table }) => table))];

describe.each(TABLES)('%s', (name) => {
  for (const testCase of SAVED_CASES.filter(({ table }) => table === name)) {
    const { id, answers, wanted } = testCase;
    test(`${id}: ${answers.join(' or ')}`, async () => {
      const { answer, elements, why } = await answerTo(testCase);
      expect(answers, why?.key).toContain(answer);
      // Where a refusal is as good, the page need not have an element that is right to propose.
      if (!answers.includes('refuse')) expect(elements).toEqual(wanted);
    });
  }
});

test.each([
  ['a whole record', true],
  ['a record with no skeleton', false],
])('no case is healed wrongly from %s', async (_, hasSkeleton) => {
  const wrong = [];
  for (const testCase of SAVED_CASES) {
    const { answer, elements } = await answerTo(testCase, { hasSkeleton });
    const isRight = testCase.answers.includes('heal') && elements.join() === testCase.wanted.join();
    if (answer === 'heal' && !isRight) wrong.push(testCase.id);
  }
  expect(wrong).toEqual([]);
});

// Records of memory format 1 have none. The other tables have changes that only the alignment can follow.
test('a record with no skeleton still heals a new hook or new words', async () => {
  const missed = [];
  for (const testCase of SAVED_CASES) {
    if (!['HOOKS', 'STATES', 'WORDS'].includes(testCase.table) || !testCase.answers.includes('heal')) continue;
    if ((await answerTo(testCase, { hasSkeleton: false })).answer !== 'heal') missed.push(testCase.id);
  }
  expect(missed).toEqual([]);
});

test('each case has a name of its own, and marks the element that it wants', () => {
  expect(new Set(SAVED_CASES.map(({ id }) => id)).size).toBe(SAVED_CASES.length);
  const unmarked = SAVED_CASES.filter(({ answers, wanted }) => !answers.includes('refuse') && wanted.length === 0);
  expect(unmarked.map(({ id }) => id)).toEqual([]);
});

describe('the documented names keep their meaning', () => {
  test('known-rival: what is left was another element on the green run', async () => {
    const { answer, why } = await answerTo(savedCase('only-its-neighbour-is-left'));
    expect([answer, why.key]).toEqual(['refuse', 'known-rival']);
  });

  test.each([
    ['wording', 'other-words'],
    ['accessibility', 'button-became-a-div'],
    ['accessibility', 'label-lost-its-field'],
    ['address', 'link-goes-elsewhere'],
    ['scope', 'scope-gone'],
    ['tie', 'now-twice'],
    ['evidence', 'icon-with-no-evidence'],
  ])('the doubt %s: %s', async (doubt, id) => {
    expect((await answerTo(savedCase(id))).why.doubt).toBe(doubt);
  });
});

test.each([
  ['other-words', 'heal'],
  ['button-became-a-div', 'propose'],
  ['opposite-verb', 'refuse'],
  ['translation-key', 'refuse'],
  ['dotted-translation-key', 'refuse'],
  ['template-hole', 'refuse'],
  ['says-undefined', 'refuse'],
  ['garbled-letters', 'refuse'],
])('the option reworded sets aside other words and nothing else: %s', async (id, answer) => {
  expect((await answerTo(savedCase(id), { healsRewording: true })).answer).toBe(answer);
});

test.each([
  ['What is good to know', 'heal'],
  ['Fuel', 'propose'],
])('a reworded link that led to the heading %j: %s', async (ledTo, answer) => {
  expect((await answerTo(savedCase('same-target-and-no-telling-word'), { ledTo })).answer).toBe(answer);
});

test.each([
  ['Notes on arrival', 'heal'],
  ['Arrival notes', 'propose'],
])('a reworded label, where an earlier step with the same words has found %j: %s', async (found, answer) => {
  const rewordings = new Map([['Arrival notes', found]]);
  expect((await answerTo(savedCase('same-name-and-a-telling-word'), { rewordings })).answer).toBe(answer);
});

test('an element that an earlier step of the green run saw is not the renamed one', async () => {
  const testCase = savedCase('verb-in-an-id');
  expect((await answerTo(testCase, { earlier: testCase })).answer).toBe('refuse');
});
