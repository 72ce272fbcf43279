import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scrubber } from '../../src/engine/privacy/scrubber.js';
import { TypedValues } from '../../src/engine/privacy/typed-values.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';

function typing(...values) {
  const typed = new TypedValues(PLAYWRIGHT, new Scrubber({ apiKey: 'sk-the-key' }), 'a test');
  for (const value of values) typed.add(value);
  return typed;
}

test.each([
  ['open "sesame" 42', 'Say OPEN "SESAME" 42', 'Say ‹1›'],
  ['open "sesame" 42', '/?q=open+%22sesame%22+42', '/?q=‹1›'],
  ['fish & chips', 'fish &amp; chips', '‹1›'],
  ['Zoë Müller', '/people/Zo%C3%AB%20M%C3%BCller', '/people/‹1›'],
  ['My first post', '/blog/my-first-post', '/blog/‹1›'],
  ['4242424242424242', 'Card 4242 4242 4242 4242.', 'Card ‹1›.'],
  ['+1 555 010 0199', 'Call 1 (555) 010-0199', 'Call ‹1›'],
  ['a rather long sentence to type', 'a rather long sentence…', '‹1›…'],
  ['Kim', 'Kim, KIM, Kimberly', '‹1›, ‹1›, Kimberly'],
  ['1000', '10.00', '10.00'],
  ['abc', 'sk-the-key and ghp_R4nd0mT0k3nF0rTh3V4ult99', '‹secret› and ‹secret›'],
])('after typing %j, %j is shown as %j', (value, text, shown) => {
  expect(typing(value).hide(text)).toBe(shown);
});

test('a long text and a long row of marks are hidden whole', () => {
  for (const value of ['lorem ipsum '.repeat(2000).trim(), '-'.repeat(5000)])
    expect(typing(value).hide(`a ${value}`)).toBe('a ‹1›');
});

test('values that start alike get markers of their own', () => {
  const [east, west] = ['Sighted a lighthouse to the east', 'Sighted a lighthouse to the west'];
  expect(typing(east, west).hide(`${west}; ${east}`)).toBe('‹2›; ‹1›');
});

test('in a selector a short value is data only inside quotes', () => {
  expect(typing('Kim').hideInSelector('.Kim >> text=Kim')).toBe('.Kim >> text=‹1›');
});

test('an attribute is hidden even if it is named like one of our own fields', () => {
  expect(typing('kim').stringify({ action: 'kim', attrs: { action: '/u/kim' } })).toBe(
    '{"action":"kim","attrs":{"action":"/u/‹1›"}}',
  );
});

test("a record takes the next run's values, in the form that the page gave them", () => {
  const stored = typing('first phrase').stringify({ text: 'FIRST PHRASE', href: '/?q=first+phrase' });
  expect(typing('the next one').parse(stored)).toEqual({ text: 'THE NEXT ONE', href: '/?q=the+next+one' });
});

test('an echo is never stored, and comes back exactly', () => {
  const word = fc.stringMatching(/^[b-df-hjkqvwz][b-dB-D0-9é]{3,7}$/);
  const value = fc.array(word, { minLength: 2, maxLength: 4 }).map((words) => words.join(' '));
  const forms = [
    (text) => text,
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase().replaceAll(' ', '-'),
    encodeURIComponent,
  ];
  const property = fc.property(value, fc.constantFrom(...forms), (value, form) => {
    const data = { text: `See: ${form(value)}!` };
    const stored = typing(value).stringify(data);
    expect(stored).toMatch(/^{"text":"See: ‹1(:(upper|lower|url|form|[xX-]+))?›!"}$/);
    expect(typing(value).parse(stored)).toEqual(data);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('what is typed later, a token and a private attribute are sealed, and open only on a page that has them', () => {
  const data = {
    text: 'Say owl-7731-barn-door',
    name: 'ghp_R4nd0mT0k3nF0rTh3V4ult99',
    attrs: { 'data-session': '1041' },
  };
  const typed = typing();
  const early = typed.stringify(data);
  typed.add('owl-7731-barn-door');
  const stored = typed.sealLater(early);
  expect(stored).not.toMatch(/owl-|R4nd|1041/);
  const next = typing();
  next.see('Say owl-9902\n1042');
  expect(next.parse(stored)).toEqual(JSON.parse(stored));
  next.see(`It is owl-7731-barn-door.\n${data.name}\n1041`);
  expect(next.parse(stored)).toEqual(data);
});

test('a seal of an older memory still opens', () => {
  const typed = typing();
  typed.see('Key: ghp_R4nd0mT0k3nF0rTh3V4ult99');
  expect(typed.parse('["‹#ecpadmch28›"]')).toEqual(['ghp_R4nd0mT0k3nF0rTh3V4ult99']);
});

test('our own fields are never touched', () => {
  const commit = '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b';
  const ours = {
    cause: { lastGreenCommit: commit },
    suggestion: { kind: 'step', gesture: 'hover' },
    guess: 'k3x9a1',
    guesses: { tried: 'k3x9a1', candidates: [{ id: 'k3x9a1', isHeld: false }] },
    noise: ['k3x9a1'],
  };
  const typed = typing('hover', 'step', 'k3x9a1');
  expect(typed.hideIn({ ...ours, reason: `hover ${commit}` })).toEqual({ ...ours, reason: '‹1› ‹secret›' });
});

test('a labelled value is hidden where it stands alone too', () => {
  const facts = { before: 'Your code is', text: '482913', after: '', label: '', known: ['482913'] };
  expect(JSON.parse(typing().stringify(facts))).toEqual({ ...facts, text: '‹secret›', known: ['‹secret›'] });
  expect(typing().hideInPage('<p>Your code is <b>482913</b></p>')).toBe('<p>Your code is <b>‹secret›</b></p>');
});

test('the rest of an address is sealed around a typed part, and comes back', () => {
  const stored = typing('Kim').stringify(['Kim.lee@corp.example']);
  const next = typing('Kim');
  next.see('Mail Kim.lee@corp.example');
  expect([/lee|corp/.test(stored), next.parse(stored)]).toEqual([false, ['Kim.lee@corp.example']]);
});

test('a picture masks secrets and split values, and nothing else', () => {
  const texts = [
    'Account',
    'ada@example.com',
    'postgres://app:pw@db',
    'ott',
    'er-7731',
    'Your code is',
    '482913',
    'Save',
  ];
  const masks = typing('otter-7731').masks(texts);
  expect(texts.filter((_, at) => !masks[at])).toEqual(['Account', 'Your code is', 'Save']);
});
