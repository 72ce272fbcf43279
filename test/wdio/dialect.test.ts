import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dialectOf } from '../../src/selector/dialects.js';
import { toLiteral } from '../../src/selector/literal.js';
import { WDIO } from '../../src/selector/wdio/dialect.js';
import { fromWritten, toWritten, WDIO_SYNTAX } from '../../src/selector/wdio/written.js';
import { readLocator } from '../../src/wdio/driver/read-locator.js';

const { parse, print, toCode } = WDIO;

const WEB = [
  ['form > #book', 'css'],
  ['[name="a=b"]', 'css'],
  ['(//a)[2]', 'xpath'],
  ['./td', 'xpath'],
  ['=Ferry fares', 'text'],
  ['*=fares', 'text'],
  ['button.cta=Say "it\'s" >> now', 'text'],
  ['h1.=your booking', 'text'],
  ['aria/Book now', 'aria'],
  ['role/button[name="Book"]', 'role'],
];
const NATIVE = [
  ['~login-button', 'accessibilityId'],
  ['accessibility id:Sign in', 'namedAccessibilityId'],
  ['id=com.shop:id/cart', 'id'],
  ['android.widget.Button', 'className'],
  ['//*[@resource-id="com.shop:id/row" and @text="Fern"]', 'nativeXpath'],
  ['android=new UiSelector().className("android.widget.Button").textContains("Pay").instance(1)', 'uiSelector'],
  ["-ios predicate string:type == 'XCUIElementTypeButton' AND label BEGINSWITH[c] 'Pay'", 'predicate'],
  ['-ios class chain:**/XCUIElementTypeCell[`name == "row"`][-1]/XCUIElementTypeButton', 'classChain'],
];

test.for([...WEB.map((row) => [...row, false]), ...NATIVE.map((row) => [...row, true])])(
  '%s is shown as it was written, and is printed as it was read',
  ([written, how, isNative]) => {
    const part = fromWritten(written, isNative);
    const selector = WDIO_SYNTAX.join([part]);
    expect([part.how, toCode(selector), print(parse(selector)), dialectOf(selector)]).toEqual([
      ...[how, `$(${toLiteral(written)})`],
      ...[selector, WDIO],
    ]);
  },
);

test.for([
  ['>>>.inner', false],
  ['<my-element />', false],
  ['./button.png', false],
  ['android=new UiScrollable(new UiSelector().scrollable(true)).scrollTextIntoView("Fern")', true],
  ['android=new UiSelector().textMatches("Fe.*")', true],
  ["-ios predicate string:label == 'A' OR label == 'B'", true],
  [() => {}, false],
])('%s is left to WebdriverIO', ([written, isNative]) => {
  expect(fromWritten(written, isNative)).toBeUndefined();
});

test('any text, name or accessibility id comes back as it was given', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aZ09 -_:."\'\\[]#>=é日'), minLength: 1 });
  const holds = (start, value) => {
    const selector = WDIO_SYNTAX.join([fromWritten(start + value, start === '~')]);
    expect(toWritten(WDIO_SYNTAX.lastSearchOf(print(parse(selector))))).toBe(start + value);
  };
  fc.assert(fc.property(fc.constantFrom('button=', 'aria/', '~'), text, holds), { seed: 31, numRuns: 400 });
});

test('a chain is shown with its lists', () => {
  expect(toCode('wdio.css=.row >> wdio.item=2 >> wdio.held >> wdio.text=button="Edit"')).toBe(
    "$$('.row')[2].$('button=Edit')",
  );
});

test("an agent's locator is read and never run", async () => {
  expect(await Promise.all([readLocator("$('~save')", true), readLocator('#save', false)])).toEqual([
    'wdio.accessibilityId="save"',
    'wdio.css=#save',
  ]);
  await expect(readLocator('$(process.exit())', false)).rejects.toThrow('one call of $ with a literal');
});
