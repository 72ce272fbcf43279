import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { optsOut } from '../../src/cli/learn/opts-out.js';
import { restrictedCalls } from '../../src/cli/learn/restricted-calls.js';
import { before, filesOf } from './samples.js';

const FILE = '/ci/shop.spec.ts';
const DIGEST = createHash('sha1').update(FILE).digest('hex');
const SOURCE = `import { test, withoutHealing as raw } from 'playwright-heal';
test('opts out', async ({ page }) => {
  const paid = raw(() => pay(page));
  await paid;
});
test('does not', async ({ page }) => {
  await pay(page);
});`;

test.for([`src/${DIGEST}.ts`, `resources/src@${DIGEST}.txt`])(
  'of the tests in %s, only the one that calls withoutHealing opts out',
  async (entry) => {
    const at = (line) => optsOut([{ file: FILE, line }], filesOf({ [entry]: SOURCE }), 'unread');
    expect([await at(4), await at(7)]).toEqual([true, false]);
  },
);

test('without sources, the stack or the test file on disk tells of withoutHealing', async () => {
  const [mentioning, silent] = ['./as-live.test.ts', './samples.ts'].map((file) =>
    fileURLToPath(new URL(file, import.meta.url)),
  );
  const frame = { file: FILE, line: 1 };
  expect(await optsOut([frame], filesOf({}), silent)).toBe(false);
  expect(await optsOut([frame], filesOf({}), mentioning)).toBe(true);
  expect(await optsOut([{ ...frame, function: 'withoutHealing' }], filesOf({}), silent)).toBe(true);
});

const ofLocator = (selector, log = 0) => before('1', 'click', { selector, strict: true }, { log });
const ofPage = (selector) => before('1', 'click', { selector }, { log: 0 });
const restricted = (calls, isLikely) => [...restrictedCalls(calls, isLikely)].map(({ params }) => params.selector);

test("locateOnlyVisible has added to a locator's selectors, and not to a page's", () => {
  const calls = [ofLocator('a >> visible=true >> nth=0'), ofPage('b >> visible=true'), ofPage('c'), ofLocator('d', 1)];
  expect(restricted(calls, true)).toEqual(['a >> visible=true >> nth=0']);
  expect(restricted([ofLocator('a >> visible=true'), ofLocator('b')], false)).toEqual([]);
});

test.for([
  [[ofLocator('a >> visible=true')], false],
  [[ofLocator('a >> visible=true'), ofLocator('b')], true],
])('a trace whose locators and options disagree on locateOnlyVisible is refused', ([calls, isLikely]) => {
  expect(() => restricted(calls, isLikely)).toThrow('does not tell whether its test or locateOnlyVisible');
});
