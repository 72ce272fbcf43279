import { expect, test } from 'vitest';
import { activityOf, errorsOf } from '../../src/driver/activity.js';
import * as questions from '../../src/driver/questions.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { button, label, PLANTS, screenOf, view } from './native-screen.js';

/** A driver with no capabilities, whose selectors are ids. */
const driverFor = (snapshot) => ({
  dialect: PLAYWRIGHT,
  snapshot: async () => snapshot,
  resolve: async (selectors) =>
    selectors.map((selector) =>
      snapshot.nodes.filter(({ attrs }) => `#${attrs?.id}` === selector).map(({ ref }) => ref),
    ),
  location: () => ({ page: snapshot.address, documents: 1 }),
});
const plants = driverFor(PLANTS);

test('an element and its page are described from the snapshot', async () => {
  const { elements } = await questions.describeMatch(plants, '#remove-Ivy');
  expect(elements).toMatchObject([{ name: 'Remove', context: { item: { keys: ['Ivy', '$7'] } } }]);
  expect((await questions.describeMatch(plants, '#gone')).elements).toEqual([]);
  expect((await questions.describePage(plants, [])).headings).toEqual(['My plants', 'Delivery']);
});

test('texts and hooks are searched in the snapshot', async () => {
  expect(await questions.missingFromPage(plants, [], ['gift wrap', 'street', 'send', 'Cactus'])).toEqual(['Cactus']);
  expect((await questions.allTextOf(plants, [])).split('\n')).toEqual(expect.arrayContaining(['Fern', 'remove-Fern']));
});

test('what holds an element is read from the snapshot', async () => {
  const hidden = { states: ['unrendered', 'invisible'] };
  const card = view('Card', { ref: 1 }, label('Fern'), button('Edit', { id: 'edit', ref: 2, ...hidden }));
  const driver = driverFor(screenOf(card, button('Undo', { id: 'undo', ref: 3, ...hidden })));
  expect(await questions.liesIn(driver, '#edit', 1)).toBe(true);
  expect(await questions.liesIn(driver, '#undo', 1)).toBe(false);
  expect((await questions.shownAround(driver, [], 2)).tag).toBe('Card');
  expect(await questions.shownAround(driver, [], 3)).toBeUndefined();
});

test('without mutations, a new structure is a change, and a ticking text is none', async () => {
  const changesOn = async (...widgets) => (await questions.statusOf(driverFor(screenOf(...widgets)), [])).changes;
  expect(await changesOn(label('0:02'))).toEqual(await changesOn(label('0:01')));
  expect(await changesOn(label('0:02'), button('Skip'))).not.toEqual(await changesOn(label('0:01')));
});

test('without a view of the network, a page has had no requests and no errors', async () => {
  expect(activityOf(plants)).toEqual({
    page: '.PlantsActivity',
    documents: 1,
    pending: [],
    failed: [],
    hasThrown: false,
  });
  expect(await errorsOf(plants)).toEqual({ uncaught: [], console: [] });
});
