import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isCosmetic } from '../src/detectors/assertion-drift.js';
import { reasonToKeep } from '../src/detectors/reason-to-keep.js';
import { AppBreaker } from '../src/engine/app-breaker.js';
import { DispatchQueue } from '../src/engine/dispatch-queue.js';
import { RunLedger } from '../src/engine/run-ledger.js';
import { conflictBetween } from '../src/match/text/meaning.js';
import { isGenerated } from '../src/match/text/words.js';
import { pageShape, safeAddress } from '../src/portable/address.js';
import { isSameSite } from '../src/worker/request-note.js';

test.each([
  ['Enable sync', 'Disable sync', 'opposite'],
  ['Follow', 'Unfollow', 'opposite'],
  ['Log in', 'Log out', 'opposite'],
  ['Save', 'Supprimer', 'destroys'],
  ['Edit', 'Share', 'other-action'],
  ['Show tips', "Don't show tips", 'negated'],
  ['Delete', 'Delete all', 'other-reach'],
  ['Save', 'Saving', 'under-way'],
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
])('a layer of a harmless kind that says %j is kept', (text) => {
  const layerOf = (prose, hints = '') => ({
    text: prose,
    prose,
    title: prose,
    hints,
    tones: hints,
    controls: [],
    painted: true,
  });
  expect([layerOf(text, 'chat'), layerOf('Ask us anything', 'chat')].map(reasonToKeep)).toEqual([
    { key: 'error-layer' },
    undefined,
  ]);
});

test.each([
  ['Get 20% off Premium. Enter your address to keep reading.', 'unknown-layer'],
  ['Get 20% off your first order. Subscribe with your address.', undefined],
])('an offer with one field that says %j is kept as: %s', (text, key) => {
  const layer = { text, prose: text, title: '', hints: '', tones: '', controls: [], painted: true, fields: 1 };
  expect(reasonToKeep(layer)?.key).toBe(key);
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

test.each([
  ['Zk3_q9X-w7Lp2-Vb8_Tn4', '*'],
  ['a1b2-c3d4-e5f6-g7h8', '*'],
  ['kim%40example.com', '*'],
  ['iphone-15-pro-256gb-5g', 'iphone-15-pro-256gb-5g'],
  ['best-tips-2024', 'best-tips-2024'],
])('the path /x/%s is kept as /x/%s', (segment, kept) => {
  expect(safeAddress(`/x/${segment}`)).toBe(`/x/${kept}`);
});

test.each([
  ['https://api.shop.co.uk', 'https://shop.co.uk', true],
  ['https://tracker.co.uk', 'https://shop.co.uk', false],
  ['https://ann.github.io', 'https://bo.github.io', false],
  ['http://10.0.0.1', 'http://192.168.0.1', false],
  ['http://api.localhost:1', 'http://localhost:2', true],
])('%s and %s are one site: %s', (address, other, answer) => {
  expect(isSameSite(address, other)).toBe(answer);
});

test('steps that were started together are dispatched in that order, and one that waits holds nobody up', () => {
  const lineup = new DispatchQueue();
  const [first, second, third] = [lineup.join(), lineup.join(), lineup.join()];
  const sent = [];
  void third.dispatch(async () => sent.push('third'));
  void first.dispatch(async () => sent.push('first'));
  expect(sent).toEqual([]);
  second.markWaiting();
  expect(sent).toEqual(['first', 'third']);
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
