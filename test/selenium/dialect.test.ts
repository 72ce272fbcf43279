import fc from 'fast-check';
import { By } from 'selenium-webdriver';
import { expect, test } from 'vitest';
import { dialectOf } from '../../src/selector/dialects.js';
import { cssCall, ENTER_FRAME, nthMatch, queryCall } from '../../src/selector/locator.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { argumentFor, BY, fromWire, toWire } from '../../src/selector/selenium/by.js';
import { SELENIUM } from '../../src/selector/selenium/dialect.js';

const { parse, print, toCode, formsOf } = SELENIUM;
const selectorOf = (by) => BY.join([fromWire(by)]);

test.for([
  [By.id('book'), "By.id('book')"],
  [By.id('1st:row a'), "By.id('1st:row a')"],
  [By.name('stay[room]'), "By.name('stay[room]')"],
  [By.className('cta wide'), "By.css('.cta.wide')"],
  [By.css('*[id="a"] > b'), `By.css('*[id="a"] > b')`],
  [By.xpath('(//a)[2]'), "By.xpath('(//a)[2]')"],
  [By.linkText('Say "it\'s" >> now'), String.raw`By.linkText('Say "it\'s" >> now')`],
  [By.partialLinkText('fares'), "By.partialLinkText('fares')"],
])('%s is shown as it was written, and is printed as it was read', ([by, code]) => {
  const selector = selectorOf(by);
  expect([toCode(selector), print(parse(selector)), dialectOf(selector)]).toEqual([code, selector, SELENIUM]);
});

test("Playwright's selectors are not taken for Selenium's", () => {
  expect(['#by', 'by.name', 'text=by.css=a'].map(dialectOf)).toEqual([PLAYWRIGHT, PLAYWRIGHT, PLAYWRIGHT]);
});

test('any id, name or link text comes back as it was given', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aZ09 -_:."\'\\[]#>é日'), minLength: 1 });
  const holds = (method, value) => {
    const selector = selectorOf(By[method](value));
    expect([argumentFor(method, fromWire(By[method](value))), print(parse(selector))]).toEqual([value, selector]);
  };
  fc.assert(fc.property(fc.constantFrom('id', 'name', 'linkText'), text, holds), { seed: 19, numRuns: 400 });
});

test('a healed part is sent in the way that it is written', () => {
  const parts = [By.linkText('Go'), By.xpath('//a'), By.id('a')].map(fromWire);
  expect(parts.map(toWire)).toEqual([
    { using: 'link text', value: 'Go' },
    { using: 'xpath', value: '//a' },
    { using: 'css selector', value: '*[id="a"]' },
  ]);
});

test('only what CSS would read in the same way is taken for a tag, an id or a name', () => {
  const left = [By.tagName('p.note'), By.tagName('o:p'), By.tagName(''), By.css(undefined)];
  expect(left.map(fromWire)).toEqual(left.map(() => undefined));
  for (const css of ['*[name="a" i]', '*[id="a" s]', '*[id="a"], b'])
    expect(fromWire(By.css(css))).toEqual({ how: 'css', body: css });
});

const ROW = 'by.css=tr >> by.item=2 >> by.held';

test('an element that the test holds is one unit, and a slash leaves it', () => {
  expect(parse(`${ROW} >> by.css=td .edit`).map(({ isHeld = false }) => isHeld)).toEqual([true, false, false]);
  expect(['.//a', '//a'].map((path) => parse(`${ROW} >> by.xpath=${path}`)[1].isAside)).toEqual([false, true]);
  expect(toCode(`${ROW} >> by.id=#go`)).toBe("findElements(By.css('tr'))[2].findElement(By.id('go'))");
});

const exactly = (value) => ({ value, match: 'exact' });
const named = (role, name) => queryCall({ by: 'role', role, name: exactly(name), states: [] });
const hasText = (value) => queryCall({ by: 'has-text', text: { value, match: 'loose' } });
const BUTTON = { tag: 'button', attrs: {} };

test.for([
  ['a name', [named('button', 'Go')], 'by.css=a', BUTTON, ['by.xpath=//button[normalize-space()="Go"]']],
  ['a quote', [named('button', 'Say "go"')], 'by.css=a', BUTTON, [`by.xpath=//button[normalize-space()='Say "go"']`]],
  ['both quotes', [named('button', `"it's"`)], 'by.css=a', BUTTON, []],
  [
    'a link',
    [named('link', 'Go')],
    'by.css=b',
    { tag: 'a', attrs: {} },
    ['by.linkText="Go"', 'by.xpath=//a[normalize-space()="Go"]'],
  ],
  ['a scope', [cssCall('#cart'), cssCall('.go')], 'by.css=a', BUTTON, ['by.css=#cart .go']],
  [
    'a row with a text',
    [cssCall('li.row'), hasText('Bo'), cssCall('.go')],
    'by.css=a',
    BUTTON,
    ['by.xpath=//li[contains(@class, "row")][contains(normalize-space(), "Bo")]//*[contains(@class, "go")]'],
  ],
  [
    'a held element',
    [named('button', 'Go')],
    `${ROW} >> by.css=a`,
    BUTTON,
    [`${ROW} >> by.xpath=.//button[normalize-space()="Go"]`],
  ],
  ['the style of an id', [cssCall('[name="q"]')], 'by.id=#a', BUTTON, ['by.name=[name="q"]']],
  ['the style of CSS', [cssCall('#b')], 'by.css=#a', BUTTON, ['by.css=#b']],
  ['the first match', [cssCall('.b'), nthMatch(0)], 'by.css=.a', BUTTON, ['by.css=.b >> by.item=0']],
  ['a frame', [cssCall('iframe'), ENTER_FRAME, cssCall('.b')], 'by.css=.a', BUTTON, []],
])('a draft with %s becomes what one By can say', ([, draft, stale, element, forms]) => {
  expect(formsOf(draft, parse(stale), element).map(print)).toEqual(forms);
});
