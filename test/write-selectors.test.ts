import { expect, test } from 'vitest';
import { writeSelectors } from '../src/locate/write/write-selectors.js';
import { PLAYWRIGHT } from '../src/selector/playwright/dialect.js';

/** The elements of a page in document order. Each is given as `[tag, facts, ...children]`. */
function elementsOf([tag, facts, ...children], lineage = [], all = []) {
  const element = {
    ...{ ref: all.length + 1, tag, role: '', attrs: {}, classes: [], kind: 'content', name: '', text: '', label: '' },
    ...{ host: 0, visible: true, context: { heading: '', dialog: '', landmark: '' }, lineage, ...facts },
  };
  all.push(element);
  for (const child of children) elementsOf(child, [element, ...lineage], all);
  return all;
}

/** The best new locator for the element marked `is`, on a page where only the drafts that `works` accepts find it. */
async function bestFor(stale, page, works = () => true) {
  const candidates = elementsOf(['body', {}, ...page]);
  const element = candidates.find(({ is }) => is);
  const finds = (selector) => selector !== stale && works(PLAYWRIGHT.toCode(selector));
  const resolve = async (selectors) => selectors.map((selector) => (finds(selector) ? [element.ref] : []));
  const question = { units: PLAYWRIGHT.parse(stale), candidates, purpose: {}, testIdAttributes: [] };
  const request = { frame: [], question, elements: [element], isWritable: () => true, most: 1 };
  const [best] = await writeSelectors({ dialect: PLAYWRIGHT, resolve }, request);
  return best && PLAYWRIGHT.toCode(best.selector);
}

const button = (name) => [
  'button',
  { is: true, kind: 'control', role: 'button', name, attrs: { id: 'go', 'aria-label': name } },
];
const field = (label) => [
  'input',
  { is: true, kind: 'field', role: 'textbox', name: label, label, attrs: { id: 'port' } },
];

test.for([
  ['internal:label="Port"i', field('Port'), "getByLabel('Port', { exact: true })"],
  ['internal:label="Port"i', button('Port'), "getByLabel('Port', { exact: true })"],
  ['internal:role=button[name="Port"i]', button('Port'), "getByRole('button', { name: 'Port', exact: true })"],
  ['internal:label="Port of call"s', field('Port of Call'), "getByLabel('Port of Call', { exact: true })"],
])('%s keeps its words, and is exact', async ([stale, element, expected]) => {
  expect(await bestFor(stale, [element], (code) => !/^getByLabel\('Port'\)$/.test(code))).toBe(expected);
});

test.for([field, button])('a locator that was reworded and became ambiguous gets the new words', async (make) => {
  const isUnique = (code) => !code.includes("'Port'");
  expect(await bestFor('internal:label="Port"i', [make('Home port')], isUnique)).toBe("getByLabel('Home port')");
  const isExact = (code) => isUnique(code) && code !== "getByLabel('Home port')";
  expect(await bestFor('internal:label="Port"i', [make('Home port')], isExact)).toBe(
    "getByLabel('Home port', { exact: true })",
  );
});

const others = (tag, count) => Array.from({ length: count }, () => [tag, {}]);
const link = ['a', { is: true, classes: ['fare'] }];
const row = ['tr', { attrs: { id: 'oslo' } }, ...others('td', 5), ['td', {}, link], ['td', {}]];

test.for([
  ['#oslo > :nth-child(3) a', [row], '#oslo > :nth-child(6) a'],
  ['#oslo td:nth-last-of-type(1) > a', [row], '#oslo td:nth-last-of-type(2) > a'],
  [
    'xpath=//body/div[1]/p[1]/a',
    [['h1', {}], ...others('div', 2), ['div', {}, ...others('p', 3), ['p', {}, link]]],
    'xpath=//body/div[3]/p[4]/a',
  ],
])('%s gets new numbers', async ([stale, page, expected]) => {
  const works = (code) => code.includes(expected) || !/\d/.test(code);
  expect(await bestFor(stale, page, works)).toBe(`locator('${expected}')`);
});

test('a row that has moved is not found by its new number', async () => {
  const best = await bestFor('tr:nth-child(1) a', [['table', {}, ['tr', {}], row]], (code) =>
    /\(2\)|'\.fare'/.test(code),
  );
  expect(best).toBe("locator('.fare')");
});

const box = ['input', { kind: 'toggle', visible: false, attrs: { id: 'insure' } }];

test.for([
  [[box, ['label', { is: true, text: 'Insure it', attrs: { for: 'insure' } }]], 'label[for="insure"]'],
  [[['label', { is: true }, box]], 'label:has(#insure)'],
  [[['span', { is: true, classes: ['switch'] }, box]], '.switch:has(#insure)'],
])('the label or wrapper of a hidden input is found through that input', async ([page, expected]) => {
  // A class alone finds every switch on the page.
  expect(await bestFor('#insure', page, (code) => /insure/i.test(code) && !/^locator\('\[/.test(code))).toBe(
    `locator('${expected}')`,
  );
});
