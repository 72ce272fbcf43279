import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isCosmetic } from '../src/detectors/assertion-drift.js';
import { reasonToKeep } from '../src/detectors/overlay-words.js';
import { AppBreaker } from '../src/engine/app-breaker.js';
import { RunLedger } from '../src/engine/run-ledger.js';
import { TypedValues } from '../src/engine/typed-values.js';
import { isGenerated } from '../src/match/generated.js';
import { conflictBetween } from '../src/match/meaning.js';
import { pageShape, safeAddress } from '../src/portable/address.js';

test.each([
  ['Enable sync', 'Disable sync', 'it means the opposite'],
  ['Follow', 'Unfollow', 'it means the opposite'],
  ['Log in', 'Log out', 'it means the opposite'],
  ['Save', 'Supprimer', 'it destroys or cancels'],
  ['Edit', 'Share', 'it is another action'],
  ['Show tips', "Don't show tips", 'one of them is negated'],
  ['Delete', 'Delete all', 'its reach is another'],
  ['Save', 'Saving', 'it is done or under way'],
  ['Sign in', 'Log in', undefined],
  ['Sign up', 'Create account', undefined],
  ['Save', 'Speichern', undefined],
  ['Delete', 'Remove', undefined],
])('from %s to %s: %s', (before, now, conflict) => {
  expect(conflictBetween(before, now)).toBe(conflict);
});

test.each([
  ['Saved.', 'saved!', true],
  ['Total : 5', 'total: 5', true],
  ['5 MB', '5 mb', false],
  ['1.000', '1000', false],
  ['Saved', 'Not saved', false],
  ['Hello Ann', 'Hello Anna', false],
  ['Paid.', 'Paid?', false],
])('%j for %j is cosmetic: %s', (expected, actual, answer) => {
  expect(isCosmetic(expected, actual, true)).toBe(answer);
});

test.each([
  'Uncaught TypeError: x is not a function',
  'Your payment was rejected',
  'This seat is sold out',
  'A name is required',
  'Too many requests',
])('a layer that says %j is kept', (text) => {
  const layer = { text, hints: '', painted: true, used: false, fields: 0, markup: { classes: [], attrs: {} } };
  expect([reasonToKeep(layer), reasonToKeep({ ...layer, text: 'We have a new look' })]).toEqual([
    'it reports an error',
    undefined,
  ]);
});

test('names that a build made up are told from names that a person chose', () => {
  const made = [':r1f:', 'css-1q2w3e', 'ember412', 'Button_root__x7Yq2', 'row-58213'];
  expect([...made, 'firstName', 'btn-primary', 'select2-results', 'h2', 'i18n'].filter(isGenerated)).toEqual(made);
});

test('an address keeps no secret, and a page keeps its shape across hosts and items', () => {
  expect(safeAddress('https://kim:pw@shop.test/reset/9f8e7d6c5b4a?token=abc#key=1')).toMatch(
    /^https:\/\/shop.test\/reset\/\*\?\w{1,7}#$/,
  );
  expect(['http://localhost:3000/orders/17/?a=1', 'https://shop.test/orders/9#top'].map(pageShape)).toEqual([
    '/orders/*',
    '/orders/*',
  ]);
});

test("typed values are hidden in every form, and a record takes the next run's", () => {
  const typed = new TypedValues(['sk-the-key']);
  typed.add('open "sesame" 42');
  typed.add('Kim');
  const stored = typed.stringify({
    text: 'Kim, Kimberly: OPEN "SESAME" 42',
    href: '/?q=open+%22sesame%22+42',
    selector: '.Kim >> text=Kim',
    key: 'sk-the-key',
  });
  expect(JSON.parse(stored)).toEqual({
    text: '‹2›, Kimberly: ‹1›',
    href: '/?q=‹1›',
    selector: '.Kim >> text=‹2›',
    key: '‹secret›',
  });
  const next = new TypedValues();
  next.add('another phrase');
  next.add('Lee');
  expect(next.parse(stored)).toMatchObject({ text: 'Lee, Kimberly: another phrase', key: '‹secret›' });
});

test('workers share one breaker, which opens on a streak and lets one step try after the cool-down', () => {
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-breaker-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  let time = 0;
  const [one, other] = [1, 2].map(
    () => new AppBreaker(new RunLedger(join(folder, 'run')), { breaker: 2, breakerCooldown: 100 }, () => time),
  );
  for (const found of ['down', 'up', 'down']) one.note(found);
  expect(other.allows()).toBe(true);
  other.note('down');
  expect(one.allows()).toBe(false);
  time = 100;
  expect([one.allows(), other.allows()]).toEqual([true, false]);
  one.note('up');
  expect(other.allows()).toBe(true);
});
