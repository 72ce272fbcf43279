import { describe, expect, test } from 'vitest';
import { hasSameContent } from '../../src/engine/has-same-content.js';
import { pageProblem } from '../../src/engine/page-problem.js';
import { TypedValues } from '../../src/engine/privacy/typed-values.js';
import { Records } from '../../src/engine/records.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { savedCase } from '../match/snapshots.js';

/** A skeleton from `tag:word` entries, with brackets around an entry's children. */
function skeletonOf(outline) {
  let depth = 0;
  return `body( ${outline} )`.split(/\s+/).flatMap((entry) => {
    if (entry === ')') {
      depth--;
      return [];
    }
    const [tag, word = ''] = entry.replace('(', '').split(':');
    return [[entry.endsWith('(') ? depth++ : depth, tag, word, '']];
  });
}

describe('the content of a page', () => {
  const shell = 'nav( button:Search button:Inbox button:Help ) div( a:Home a:Trips a:Crew a:Ports )';
  const trip = (name, notes = 'Calm') =>
    `${shell} div( h1:${name} p:${notes} h2:Cabins button:Rename button:Archive button( span:Book ) ul( li( h3:${name}Stop ) ) )`;
  const isSame = (before, now) => {
    const recorded = skeletonOf(before);
    const target = recorded.findIndex(([, , word]) => word === 'Book') - 1;
    return hasSameContent(recorded, target, skeletonOf(now));
  };

  test.for([
    ['another item', trip('Fjords', 'Rough'), true],
    ['another item in new markup', 'main( h1:Fjords section( h3:Cabins p( button:Rename button:Archive ) ) )', true],
    ['a home page in the same shell', `${shell} div( h1:Welcome h2:Offers button:Book )`, false],
    ['a list with one row', `${shell} h1:Trips h2:Cabins ul( li( button:Rename button:Archive button:Book ) )`, false],
    ['a list of cards', `h1:Trips h2:Cabins ${'div( button:Rename button:Archive button:Book )  '.repeat(2)}p`, false],
    ['a page that shares two captions of three', 'h1:Crew button:Rename button:Archive button:Book', false],
  ])('%s', ([, now, expected]) => expect(isSame(trip('Isles'), now)).toBe(expected));

  test('is another if the page asks for more', () => {
    const form = (title, more) => `h1:${title} label:Email ${more} button:Save button( span:Book )`;
    expect(isSame(form('Invite', 'p'), form('Join', 'label:Company'))).toBe(false);
  });

  test("is not shown by the element's own words", () => {
    expect(isSame('h1:Isles button( span:Book )', 'h1:Offers button( span:Book )')).toBe(false);
  });

  test('is shown by its other texts, where it has no captions', () => {
    const page = (name) => `h1:${name} p:Refundable button( span:Book )`;
    expect(isSame(page('Isles'), page('Fjords'))).toBe(true);
  });
});

/** A test whose memory has records of `#book`, each given as `[page, order, test]`. */
function testWith(stored, body = {}) {
  const { capture } = savedCase('verb-in-an-id');
  const page = { title: '', headings: ['Isles'], asksForPassword: false };
  const rows = stored.map(([address, order, owner = 'test']) => ({
    ...{ project: '', selector: '#book', use: 0, print: '', page: address, test: owner, order },
    body: JSON.stringify({ capture: { ...capture, page }, noise: [], address, ...body }),
  }));
  const memoryReader = { recordsOf: () => rows, recordsShaped: () => [], skeletonOf: () => undefined };
  const records = new Records(
    memoryReader,
    new TypedValues(PLAYWRIGHT),
    { testIdAttributes: [] },
    { project: '', test: 'test' },
  );
  const driverAt = (address, status = 200) => ({
    location: () => ({ page: address, documents: 1 }),
    network: { activity: () => ({ status, pending: [], failed: [] }) },
  });
  const recordAt = (address) => records.find(records.nextKey('#book', driverAt(address)));
  const problemAt = async (address, { status, heading = 'Fjords', ...facts } = {}) =>
    (await pageProblem(driverAt(address, status), recordAt(address), { ...page, ...facts, headings: [heading] }))
      ?.reason.key;
  const pass = (mode, url) => records.navigation.notePassed({ mode, url });
  return { recordAt, problemAt, pass };
}

describe('a page with another address and title', () => {
  test("is the same page if the test's own goto chose it, but not after a redirect", async () => {
    const { problemAt, pass } = testWith([['/app/isles', 1]]);
    expect(await problemAt('/app/fjords')).toBe('other-page');
    pass('navigate', 'fjords?tab=cabins');
    pass('read');
    expect([await problemAt('/app/fjords'), await problemAt('/app/home')]).toEqual([undefined, 'other-page']);
  });

  test.for([
    [{}, 'other-page'],
    [{ wasAtDestination: true }, undefined],
  ])('is the same after an action only if the green run stayed on its page too: %j', async ([body, expected]) => {
    const { problemAt, pass } = testWith([['/isles', 1]], body);
    pass('navigate', '/fjords');
    pass('act');
    expect(await problemAt('/fjords')).toBe(expected);
  });

  test.for([
    ['/fjords', { status: 500 }, 'http-error'],
    ['/fjords', { heading: 'Access denied' }, 'page-refuses'],
    ['/login', {}, 'sign-in'],
  ])('bars a heal at %s with %j, though the test went there', async ([address, state, expected]) => {
    const { problemAt, pass } = testWith([['/isles', 1]]);
    pass('navigate', address);
    expect(await problemAt(address, state)).toBe(expected);
  });
});

test('a page that newly asks for a password is a sign-in, also if the old address only sounded like one', async () => {
  const { problemAt } = testWith([['/auth/groups', 1]]);
  expect(await problemAt('/welcome', { heading: 'Isles', asksForPassword: true })).toBe('sign-in');
  expect(await problemAt('/welcome', { heading: 'Isles' })).toBeUndefined();
});

describe('a page whose address is new in each run', () => {
  test("has the newest record of the most similar address, as the test's own", () => {
    const { recordAt } = testWith([
      ['/trips/alps', 1],
      ['/trips/isles', 2],
      ['/crew', 3],
    ]);
    expect(recordAt('/trips/fjords')).toMatchObject({ address: '/trips/isles', isOwn: true });
  });

  test('does not own the record of a page that the test has been on, or of another test', () => {
    const { recordAt } = testWith([
      ['/crew', 1],
      ['/ports', 2, 'other'],
    ]);
    expect(['/crew', '/trips/fjords'].map((address) => recordAt(address).isOwn)).toEqual([true, false]);
    expect(testWith([['/ports', 2, 'other']]).recordAt('/ports').isOwn).toBe(false);
  });
});
