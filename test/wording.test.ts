import { expect, test } from 'vitest';
import { meansTheSame } from '../src/match/text/means-the-same.js';
import { brokenText } from '../src/match/vetoes/shows-broken-text.js';

test.each([
  ['Sign in', 'Log in', true],
  ['Colour', 'color', true],
  ['Book now', 'Book', true],
  ['Add to cart', 'Add to basket', true],
  ['Export', 'Export the invoices', true],
  ['Export', 'Export everything', false],
  ['Deploy', 'Rollback', false],
  ['Save', 'Speichern', false],
  ['Plan A', 'Plan', false],
  ['Pay $20', 'Pay €20', false],
  ['Copy left to right', 'Copy right to left', false],
])('under the heading "Invoices", %j and %j mean the same: %s', (before, now, answer) => {
  expect(meansTheSame(before, now, ['Invoices'])).toBe(answer);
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
