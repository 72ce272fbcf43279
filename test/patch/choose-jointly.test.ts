import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseJointly } from '../../src/patch/rewrite/choose-jointly.js';
import { agree } from '../../src/patch/rewrite/option.js';

const NO_FIX = 1000;
const claimOf = (node, signature) => [node, { node, signature, edits: signature ? [signature] : [] }];
const optionOf = (cost, made) => ({ cost, claims: new Map(Object.entries(made).map((each) => claimOf(...each))) });
const costOf = (options) => options.reduce((sum, { cost }) => sum + cost, 0);

const pieces = (signature) => fc.dictionary(fc.constantFrom(...'abcde'), signature, { minKeys: 1, maxKeys: 3 });
const anyList = fc
  .tuple(
    fc.array(fc.tuple(fc.nat(20), pieces(fc.constantFrom('', 'x', 'y'))), { maxLength: 3 }),
    pieces(fc.constant('')),
  )
  .map(([options, kept]) => [
    ...options.map((option) => optionOf(...option)).sort((a, b) => a.cost - b.cost),
    optionOf(NO_FIX, kept),
  ]);

const everyChoice = (lists) =>
  lists.reduce(
    (choices, list) =>
      choices.flatMap((taken) =>
        list.filter((option) => taken.every((other) => agree(option, other))).map((option) => [...taken, option]),
      ),
    [[]],
  );

test('the choice agrees, and costs as little as the best of all choices', () => {
  fc.assert(
    fc.property(fc.array(anyList, { maxLength: 6 }), (lists) => {
      const chosen = chooseJointly(lists, () => []);
      expect(chosen.every((option, index) => lists[index].includes(option))).toBe(true);
      expect(chosen.every((option) => chosen.every((other) => agree(option, other)))).toBe(true);
      expect(costOf(chosen)).toBe(Math.min(...everyChoice(lists).map(costOf)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('of two edits that do harm together, the one with a cheap alternative is given up', () => {
  const lists = [
    [optionOf(0, { a: 'x' }), optionOf(NO_FIX, { a: '' })],
    [optionOf(0, { b: 'x' }), optionOf(5, { b: 'y' }), optionOf(NO_FIX, { b: '' })],
  ];
  const faultsOf = (edits) => (edits.has('a') && edits.get('b')?.signature === 'x' ? [[...edits.values()]] : []);
  expect(chooseJointly(lists, faultsOf)).toEqual([lists[0][0], lists[1][1]]);
});

test('thousands of heals that share a page object all take the one edit of it that suits each', () => {
  const lists = Array.from({ length: 5000 }, (_, index) => [
    optionOf(0, { shared: `only for ${index}` }),
    optionOf(1, { shared: 'for all' }),
    optionOf(25, { [index]: 'inline' }),
    optionOf(NO_FIX, { shared: '', [index]: '' }),
  ]);
  expect(costOf(chooseJointly(lists, () => []))).toBe(5000);
});
