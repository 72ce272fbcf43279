import { expect, test } from 'vitest';
import { dismissingControl } from '../src/detectors/dismissing-control.js';
import { harmlessKind, reasonToKeep } from '../src/detectors/reason-to-keep.js';

function layerOf(title, buttons, more = '') {
  const prose = `${title} ${more}`.trim();
  const controls = buttons.map((name) => ({ name, attrs: {}, classes: [] }));
  const text = [prose, ...buttons].join(' ');
  return { text, prose, title, hints: 'dialog', tones: 'dialog', controls, painted: true, fields: 0 };
}

test.each([
  ['Ce site utilise des cookies.', 'Tout accepter', 'Continuer sans accepter'],
  ['当サイトはクッキーを使用します。', '同意する', '同意しない'],
  ['쿠키를 사용합니다.', '모두 동의', '모두 거부'],
])('consent is declined in its own language: %s', (title, accept, decline) => {
  const layer = layerOf(title, [accept, decline]);
  expect([reasonToKeep(layer), harmlessKind(layer), dismissingControl(layer, true).name]).toEqual([
    undefined,
    'consent',
    decline,
  ]);
});

test.each([
  ['You have been signed out', 'error-layer', ['Close']],
  ['Replace the cabin?', 'asking-layer', ['Replace', 'Not now']],
  ['A café has ordered ginger cookies', 'unknown-layer', ['Accept', 'Reject']],
  ['Our terms have changed', 'unknown-layer', ['I agree', 'Decline']],
  ['Maksu epäonnistui', 'unknown-layer', ['×']],
  ['Get 50% off', 'unknown-layer', ['See plans', 'Close'], 'Subscribe to book more cabins.'],
])('a dialog that says %j is kept as %s', (title, key, buttons, more) => {
  expect(reasonToKeep(layerOf(title, buttons, more))).toEqual({ key });
});
