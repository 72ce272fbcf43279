import { expect, test } from 'vitest';
import { brokenText } from '../../src/match/text/broken-text.js';
import { compareTexts } from '../../src/match/text/compare-texts.js';

test.each([
  ['Sign in', 'Log in', 'same'],
  ['Colour', 'color', 'same'],
  ['Book now', 'Book', 'same'],
  ['Add to cart', 'Add to basket', 'same'],
  ['Export', 'Export the invoices', 'same'],
  ['Deploy', 'Rollback', 'unknown'],
  ['Save', 'Speichern', 'unknown'],
  ['Plan A', 'Plan', 'unknown'],
  ['Copy left to right', 'Copy right to left', 'unknown'],
  ['Export', 'Export everything', 'conflict'],
  ['Pay $20', 'Pay €20', 'conflict'],
  ['Weight > 5', 'Weight < 5', 'conflict'],
  ['Page 2', 'Page 3', 'conflict'],
  ['Show details', 'Hide details', 'conflict'],
])('under the heading "Invoices", %j and %j are: %s', (before, now, answer) => {
  expect(compareTexts(before, now, { kind: 'caption', context: ['Invoices'] }).answer).toBe(answer);
});

test.each([
  ['Hello undefined', 'missing-value'],
  ['[object Object]', 'missing-value'],
  ['Pay {amount}', 'template-hole'],
  ['Fish &amp; chips', 'markup-as-text'],
  ['LÃ¶schen', 'garbled-letters'],
  ['cart.add', 'translation-key'],
  ['ADD_TO_CART', 'translation-key'],
  ['Löschen', undefined],
  ['Add 100% cotton', undefined],
])('%j is broken text: %s', (now, fault) => {
  expect(brokenText('Add to cart', now)).toBe(fault);
});

test('a text that was like that on the green run is not broken', () => {
  expect(brokenText('config.yaml', 'settings.yaml')).toBeUndefined();
});
