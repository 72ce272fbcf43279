import { expect, test } from 'vitest';
import { withoutAction, withSwap } from '../../src/effects/amend.js';
import { looksMeant } from '../../src/effects/looks-meant.js';
import { reword } from '../../src/match/text/reword.js';
import { baselineOf, hide, judge, runOf } from './runs.js';

/** What lets `--expected` write a change: its words alone, only the app's history, or nothing. */
function termsOf(of, before, now, more) {
  const holds = (isInHistory) => looksMeant({ of, before, now }, { isInHistory, ...more });
  return holds(false) ? 'words' : holds(true) ? 'history' : 'a person';
}

test.for([
  ['Book a berth', 'Book a summer berth', 'words'],
  ['Berth booked.', 'Your berth has been booked.', 'words'],
  ['Berth for … booked', 'The berth for … is booked', 'words'],
  ['Choose a mooring', 'Pick your place', 'history'],
  ['Crew list', 'Crew roster', 'history'],
  ['Harbour dues paid in full', 'Harbour dues pending in full', 'a person'],
  ['Your parcel was shipped today', 'Your parcel was returned today', 'a person'],
  ['Berth booked', 'Berth not booked', 'a person'],
  ['Berth booked', 'Berth could not be booked', 'a person'],
  ['3 nights booked', '4 nights booked', 'a person'],
  ['Nights booked', '0 nights booked', 'a person'],
  ['Berth for … booked', 'Berth booked', 'a person'],
  ['Signed by Ines Moreau', 'Signed by Ines Okafor', 'a person'],
  ['Berth booked', 'berth.booked.toast', 'a person'],
  ['Berth booked', 'Berth undefined booked', 'a person'],
  ['Berth booked', '', 'a person'],
  ['Invalid length', 'Enter a valid length', 'a person'],
])('%j may become %j by %s', ([before, now, terms]) => {
  expect(termsOf('text', before, now)).toBe(terms);
});

test('a complaint that names the remedy in place of the fault needs the history', () => {
  expect(termsOf('text', 'Invalid length', 'Enter a valid length', { isComplaint: true })).toBe('history');
});

test("a title that gains a word of its element's markup is nobody's name", () => {
  expect(termsOf('text', 'Search Result', 'Annotation Search Result', { markup: ['annotation'] })).toBe('words');
  expect(termsOf('text', 'Ines Moreau', 'Anna Ines Moreau', { markup: ['user'] })).toBe('a person');
});

test.for([
  ['address', '/berths', '/port/north/berths', 'words'],
  ['address', '/berths/*', '/moorings/*', 'history'],
  ['address', '/port/north/berths/receipt', '/port/north/berths/basket', 'history'],
  ['address', '/port/north/berths/success', '/port/north/berths/error', 'a person'],
  ['request', 'POST /api/berths', 'POST /api/v3/berths', 'words'],
  ['request', 'POST /api/berths', 'POST /api/harbour/berths', 'words'],
  ['request', 'POST /api/port/berths/*/quote', 'POST /api/port/berths/*/book', 'history'],
  ['request', 'POST /api/port/berths/*/quote', 'POST /api/port/berths/*', 'history'],
  ['request', 'POST /api/port/berths/*', 'POST /api/port/berths/*/book', 'history'],
  ['request', 'POST /api/port/berths/*/notes', 'POST /api/port/boats/*/notes', 'history'],
  ['request', 'POST /graphql (QuoteSummerBerth)', 'POST /graphql (BookSummerBerth)', 'history'],
  ['request', 'POST /graphql (AddBerth)', 'POST /graphql (CreateSummerBerth)', 'words'],
  ['request', 'POST /graphql (AddBerth)', 'POST /graphql (DeleteBerth)', 'a person'],
  ['request', 'PATCH /api/berths/*', 'DELETE /api/berths/*', 'a person'],
])('the %s %s may become %s by %s', ([of, before, now, terms]) => {
  expect(termsOf(of, before, now)).toBe(terms);
});

test('an address that has lost a word needs no history if it shows the same page', () => {
  expect(termsOf('address', '/help/port/intro', '/help/port/start', { isSamePage: true })).toBe('words');
});

test.for([
  ['Berth free', 'Berth free.', 'This berth is free.', 'This berth is free'],
  ['was booked', 'Berth 4 was booked for Friday', 'Berth 7 is reserved for Friday', 'is reserved'],
  ['Tide', 'Wind', 'Gale', undefined],
])('%j in %j becomes, in %j, %j', ([expected, before, now, reworded]) => {
  expect(reword(expected, before, now)).toBe(reworded);
});

test('a baseline with a request renamed still holds the test to its fields', () => {
  const sending = (line, body) => runOf({ name: 'Save', sends: [{ line, body }] });
  const swap = { of: 'request', before: 'POST /berths', now: 'POST /moorings' };
  const baseline = withSwap(baselineOf(sending(swap.before, { boat: 'a' })), swap, hide);
  expect(judge(baseline, sending(swap.now, { boat: 'a' }))).toBe('same');
  expect(judge(baseline, sending(swap.now, {}))).toContain('no longer sends the field "boat"');
});

test('without an action, the one before must leave the page as both did', () => {
  const page = (heading) => ({ headings: [heading], lines: [heading] });
  const recorded = baselineOf(runOf({ name: 'Start', page: page('Welcome') }, { name: 'Skip', page: page('Berths') }));
  const judgeAfter = (heading) => judge(withoutAction(recorded, 1), runOf({ name: 'Start', page: page(heading) }));
  expect(judgeAfter('Berths')).toBe('same');
  expect(judgeAfter('Tides')).toContain('where the green run had the heading "Berths"');
});
