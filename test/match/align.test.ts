import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TypedValues } from '../../src/engine/privacy/typed-values.js';
import { Skeletons } from '../../src/engine/skeletons.js';
import { mayBeAnotherState } from '../../src/locate/renames-of.js';
import { Alignment } from '../../src/match/align/alignment.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';

/** Each line is an element: a space for each level, its names, and its words after a bar. */
const skeletonOf = (lines) => lines.map((line) => [line.search(/\S/), ...`${line.trim()}||`.split('|').slice(0, 3)]);

function align(before, after, target = 0) {
  const skeleton = skeletonOf(after);
  const elements = skeleton.map(([, names], ref) => ({
    ref,
    attrs: {},
    classes: names.split(' ').flatMap((name) => (name.startsWith('.') ? [name.slice(1)] : [])),
  }));
  const recorded = { lineage: [] };
  const record = { targets: [recorded], rivals: [], nodes: [target], skeleton: () => skeletonOf(before) };
  const alignment = Alignment.of(record, { skeleton, elements, refs: elements.map(({ ref }) => ref) });
  return {
    renames: Object.fromEntries(Array.from(alignment.renames, ([from, { to, votes }]) => [from, `${to} ${votes}`])),
    standings: elements.map((element) => alignment.standingOf(recorded, element)),
  };
}

const list = (items) => [
  'body',
  ' h1|title',
  ' ul',
  ...items.flatMap(([name, look]) => [`  li ${look}`, `   b|${name}`, '   button|edit']),
];

test('a name that has left the page is renamed to the new one on its heirs', () => {
  const [before, after] = ['.old-row', '.new-row'].map((look) => list(['ann', 'bo', 'cy'].map((name) => [name, look])));
  expect(align(before, after).renames).toEqual({ '.old-row': '.new-row 3' });
});

test('a state that has moved on, or given way to one that was there, is no rename', () => {
  const rows = (...looks) => list(looks.map((look, at) => [`name${at}`, look]));
  expect(align(rows('.paid', '.due'), rows('.due', '.paid')).renames).toEqual({});
  expect(align(rows('.paid', '.due'), rows('.due', '.due')).renames).toEqual({});
  expect(align(rows('.paid', '.paid'), rows('.paid', '.void')).renames).toEqual({});
});

test("a row's button follows its row through any order, and has no newVerb once the row is gone", () => {
  const names = ['ann', 'bo', 'cy', 'di', 'ed'];
  const rows = (some) => list(some.map((name) => [name, '.row']));
  const buttonOf = (some, name) => 5 + 3 * some.indexOf(name);
  fc.assert(
    fc.property(fc.shuffledSubarray(names, { minLength: 2 }), (shown) => {
      const { standings } = align(rows(names), rows(shown), buttonOf(names, 'cy'));
      const heirs = [...standings.keys()].filter((node) => standings[node].startsWith('same'));
      expect(heirs).toEqual(shown.includes('cy') ? [buttonOf(shown, 'cy')] : []);
    }),
    { seed: 1 },
  );
});

test('what was there as another element is accounted for', () => {
  const { standings } = align(['body', ' a|home', ' a|help', ' p|end'], ['body', ' a|help', ' p|end'], 1);
  expect(standings).toEqual(['unknown', 'another', 'another']);
});

test('a skeleton is stored once, without generated names or what the test typed, even later', () => {
  const typed = new TypedValues(PLAYWRIGHT);
  const skeletons = new Skeletons(typed);
  const page = (id) => skeletonOf([`body #${id} .shop`, ' p #user-adabyron @adabyron .who|h3rn']);
  const digests = [{ id: 1, nodes: page('ember4711') }, { id: 1 }, { id: 2, nodes: page('ember815') }];
  expect(new Set(digests.map((offer) => skeletons.receive(offer))).size).toBe(1);
  typed.add('adabyron');
  expect(skeletons.take().map(({ body }) => JSON.parse(body))).toEqual([skeletonOf(['body .shop', ' p .who|h3rn'])]);
});

test.each([
  ['status-paid', 'status-void', true],
  ['tier-gold', 'tier-basic', true],
  ['billing-street', 'shipping-street', true],
  ['row', 'row-failed', true],
  ['popover-buttons', 'popconfirm-buttons', false],
  ['notice-message', 'notice-title', false],
  ['ref', 'data-ref', false],
])('whether %s to %s may be a bug, and is not carried: %s', (from, to, mayBe) => {
  expect(mayBeAnotherState({ from, to }, false)).toBe(mayBe);
});
