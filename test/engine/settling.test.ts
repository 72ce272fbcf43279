import { afterEach, expect, test, vi } from 'vitest';
import { asBackground, busyness, Settling } from '../../src/engine/settling.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { noteOf } from '../../src/worker/request-note.js';

vi.hoisted(() => vi.useFakeTimers());
afterEach(() => vi.clearAllTimers());

const request = (path, isAnswered) => ({
  ...noteOf({ method: 'GET', url: `http://shop.test${path}`, type: 'fetch' }, false, 'http://shop.test/'),
  isAnswered,
});
const isBusy = (pending, background, indicators = []) =>
  busyness({ network: { activity: () => ({ pending }) } }, { background }, { indicators }) !== undefined;

test.for([
  ['a poll with another cursor', request('/news?after=7'), request('/news?after=912'), false],
  ['a poll that is being answered', request('/news?after=7'), request('/news?after=8', true), false],
  ['a stream', request('/news', true), request('/news', true), false],
  ['the request that brought the element', request('/orders', true), request('/orders'), true],
  ['another question to the same address', request('/api?do=ping'), request('/api?do=orders'), true],
])('%s is waited for, or not', ([, green, now, expected]) => {
  expect(isBusy([now], [asBackground(green)])).toBe(expected);
});

test('a standing indicator accounts for one, and not for a second like it', () => {
  const spinner = { kind: 'wordless', text: '' };
  expect([isBusy([], ['wordless'], [spinner]), isBusy([], ['wordless'], [spinner, spinner])]).toEqual([false, true]);
});

test('a change of a new kind unsettles the page, and its repeats do not', async () => {
  const settled = [];
  let changes = [];
  const status = async () => ({ cursor: { document: 1, change: 0 }, changes, indicators: [] });
  const settling = new Settling({ dialect: PLAYWRIGHT, mutations: { status } }, undefined);
  for (changes of [[], ['tick'], ['tick'], ['tick'], ['tick', 'dialog'], []]) {
    await settling.look('#go');
    settled.push(settling.settledMs);
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(settled).toEqual([0, 0, 100, 200, 0, 100]);
});
