import { expect, test } from 'vitest';
import { TypedValues } from '../../src/engine/privacy/typed-values.js';
import { Keystrokes } from '../../src/fixtures/keystrokes.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';

const keys = (names, selector) =>
  names.split(' ').map((key) => ({ method: selector ? 'press' : 'keyboardPress', params: { key, selector } }));
const handle = {};
handle.owner = { handle };
const script = (expression, ...strings) => ({
  method: 'evaluateExpression',
  params: { expression, arg: { value: { a: strings.map((s) => ({ s })) }, handles: [handle] } },
});

test.for([
  ['keys', keys('Shift+KeyO t t e r Space Digit7 + Enter'), ['Otter 7+']],
  ['two fields', [...keys('k i m', '#user'), ...keys('o w l 7', '#pass')], ['kim', 'owl7']],
  ['a correction', keys('o w x Backspace l'), ['owx', 'owl']],
  ['a box for each digit', keys('4 Tab 8 Tab 2 Tab 9'), ['4829']],
  [
    'filled boxes',
    [...'4829'].map((value, at) => ({ method: 'fill', params: { value, selector: `#d${at}` } })),
    ['4829'],
  ],
  ['commands', keys('Control+a Control+c ArrowDown Escape Meta+k'), []],
  ['an argument', [script('([at, text]) => navigator.clipboard.writeText(text)', '#editor', 'otter 7')], ['otter 7']],
  ['a literal', [script("() => data.setData('text/plain', 'otter 7')")], ['otter 7']],
  ['another script', [script('(text) => alert(text)', 'otter 7')], []],
])('what is entered by %s', ([, calls, values]) => {
  const [keystrokes, typed] = [new Keystrokes(), new TypedValues(PLAYWRIGHT)];
  for (const text of calls.flatMap((call) => keystrokes.enteredBy(call))) typed.add(text, 'entered');
  expect(typed.values).toEqual(values);
});

test('a pressed value leaves the numbers of typed ones as older records have them', () => {
  const typed = new TypedValues(PLAYWRIGHT);
  typed.add('otter', 'entered');
  typed.add('heron');
  expect([typed.hide('otter, heron'), typed.restore('‹1›')]).toEqual(['‹01›, ‹1›', 'heron']);
});

test('an echo of the keys so far is hidden too, and comes back', () => {
  const typed = new TypedValues(PLAYWRIGHT);
  for (const text of ['ott', 'otte', 'otter']) typed.add(text, 'entered');
  const stored = typed.stringify(['Got otte']);
  expect([stored, typed.parse(stored)]).toEqual(['["Got ‹01:same:4›"]', ['Got otte']]);
});
