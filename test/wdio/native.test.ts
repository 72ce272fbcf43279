import { expect, test } from 'vitest';
import { reasonToKeep } from '../../src/detectors/reason-to-keep.js';
import { Recorder } from '../../src/driver/recorder.js';
import { matchOnPage } from '../../src/locate/match-on-page.js';
import { alternativesFor } from '../../src/locate/write/write-selectors.js';
import { toRecord } from '../../src/match/element-record.js';
import { layerOf } from '../../src/native/layer-of.js';
import { Outliner } from '../../src/native/outliner.js';
import { Screen } from '../../src/native/screen.js';
import { WDIO } from '../../src/selector/wdio/dialect.js';
import { fromWritten, toWritten, WDIO_SYNTAX } from '../../src/selector/wdio/written.js';
import { purposeOf } from '../../src/webdriver/steps/purpose.js';
import { android, androidScreen, androidWindow, ios, iosScreen } from './screens.js';

const button = (text, top, more) => android('Button', { text, top, clickable: true, ...more });
const CART = androidScreen(
  android('Toolbar', {}, android('TextView', { text: 'Your cart' })),
  android('EditText', { id: 'coupon', text: 'SPRING24', hint: 'Coupon', top: 100 }),
  android('EditText', { id: 'pin', text: '4711', password: true, top: 150 }),
  button('Pay now', 200, { id: 'pay', 'content-desc': 'pay-button' }),
  button('Empty cart', 250, { id: 'empty' }),
);
const IOS_CART = iosScreen(
  ios('NavigationBar', {}, ios('StaticText', { label: 'Your cart' })),
  ios('TextField', { name: 'SPRING24', label: 'SPRING24', value: 'SPRING24', placeholderValue: 'Coupon', top: 100 }),
  ios('Button', { name: 'pay-button', label: 'Pay now', top: 200 }),
  ios('Button', { name: 'empty-button', label: 'Empty cart', top: 250 }),
  ios('Keyboard', { top: 600 }, ios('Key', { label: 'SPRING24' })),
);

test.for(
  [
    [CART, '~pay-button', ['Pay now']],
    [CART, 'id=empty', ['Empty cart']],
    [CART, 'android.widget.Button', ['Pay now', 'Empty cart']],
    [CART, 'android=new UiSelector().className("android.widget.Button").instance(1)', ['Empty cart']],
    [CART, 'android=new UiSelector().textContains("CART")', ['Your cart', 'Empty cart']],
    [CART, '//*[@text="Pay now"]/following-sibling::android.widget.Button', ['Empty cart']],
    [CART, '/hierarchy/*/android.widget.Button[1]', ['Pay now']],
    [CART, '//*[', []],
    [IOS_CART, "-ios predicate string:type == 'XCUIElementTypeButton' AND label ENDSWITH 'cart'", ['Empty cart']],
    [IOS_CART, '-ios class chain:XCUIElementTypeButton[-2]', ['Pay now']],
  ].map(([source, written, texts]) => [written, texts, source]),
)('%s finds %j', async ([written, texts, source]) => {
  const screen = new Screen(source);
  const found = await screen.find([fromWritten(written, true)]);
  expect(found.map((element) => screen.widgetOf(element).text)).toEqual(texts);
});

test('no value of a field is in a snapshot', () => {
  for (const source of [CART, IOS_CART])
    expect(JSON.stringify(new Screen(source).snapshot)).not.toMatch(/SPRING24|4711/);
});

test('a source that is not well-formed is read as far as it goes', () => {
  const { snapshot } = new Screen(CART.replace('Your cart', 'Tea & <cake').replace('</hierarchy>', ''));
  expect(snapshot.title).toBe('Tea & <cake');
});

/** The string that a click is healed to, or else the matcher's answer. */
async function healed(written, before, after) {
  const part = fromWritten(written, true);
  const [old, screen, selector] = [new Screen(before), new Screen(after), WDIO_SYNTAX.join([part])];
  const { capture, skeleton } = new Recorder(0).look(old.tree, await old.find([part]), { unless: '' });
  const record = toRecord(capture, ['data-testid'], () => skeleton.nodes);
  const refsOf = async (next) => (await screen.find(WDIO_SYNTAX.split(next))).map(({ ref }) => ref);
  const asker = {
    driver: { dialect: WDIO, snapshot: async () => screen.snapshot, resolve: (all) => Promise.all(all.map(refsOf)) },
    step: { purpose: purposeOf('click', true), selector },
    test: { matchSettings: { testIdAttributes: ['data-testid'] }, typed: { bringsData: () => false } },
  };
  const match = await matchOnPage(asker, selector, record);
  if (!match.chosen) return match.candidates[0]?.answer ?? 'refuse';
  const [first] = await alternativesFor({ ...asker, selector }, match, match.chosen.elements, record);
  return toWritten(WDIO_SYNTAX.lastSearchOf(first.selector));
}

test.for([
  ['~«pay-button¦checkout-button»', CART, 'pay-button', 'checkout-button'],
  ['id=com.shop:id/«pay¦checkout»', CART, 'id/pay', 'id/checkout'],
  ['id=«pay¦checkout»', CART, 'id/pay', 'id/checkout'],
  ['android=new UiSelector().resourceId("com.shop:id/«pay¦checkout»")', CART, 'id/pay', 'id/checkout'],
  ['//android.widget.Button[@text="Pay «now¦Now»"]', CART, 'Pay now', 'Pay Now'],
  ['~«pay-button¦checkout-button»', IOS_CART, 'pay-button', 'checkout-button'],
  ["-ios predicate string:name == '«pay-button¦checkout-button»'", IOS_CART, 'pay-button', 'checkout-button'],
  ['-ios class chain:**/XCUIElementTypeButton[`label == "Pay «now¦Now»"`]', IOS_CART, 'Pay now', 'Pay Now'],
])('%s is healed in its own strategy', async ([marked, source, from, to]) => {
  const [written, wanted] = ['$1', '$2'].map((side) => marked.replace(/«(.*?)¦(.*?)»/, side));
  expect(await healed(written, source, source.replace(from, to))).toBe(wanted);
});

test('a button that is gone is refused', async () => {
  const without = (source) => source.replace(/<(\S+) [^>]*pay-button.*?<\/\1>/, '');
  for (const source of [CART, IOS_CART]) expect(await healed('~pay-button', source, without(source))).toBe('refuse');
});

test('a checkable row that is gone is not taken for the one that now stands before the same heading', async () => {
  const row = (text, top) => android('CheckedTextView', { id: 'item', text, top, checkable: true });
  const drawer = (text) =>
    androidScreen(row('Orders', 0), row(text, 50), android('TextView', { text: 'More', top: 100 }));
  expect(await healed('//*[@text="Returns"]', drawer('Returns'), drawer('Coupons'))).toMatch(/^(propose|refuse)$/);
});

test('an item of a menu is followed onto the screen, which that of a dialog is not', async () => {
  const item = android('ListView', {}, android('TextView', { id: 'title', text: 'Share' }));
  const after = androidScreen(button('Share', 0, { id: 'share' }));
  const inDialog = androidWindow({}, android('TextView', { text: 'Send this list to a friend?' }), item);
  expect([await healed('id=title', androidWindow({}, item), after), await healed('id=title', inDialog, after)]).toEqual(
    ['id=share', 'refuse'],
  );
});

test.for([
  [
    'a rating prompt',
    androidWindow({}, android('TextView', { text: 'Enjoying Shop? Rate us!' }), button('Not now')),
    undefined,
  ],
  [
    'a question',
    androidWindow({}, android('TextView', { text: 'Discard your cart?' }), button('Cancel')),
    expect.any(String),
  ],
  [
    "Android's request for a permission",
    androidWindow(
      { package: 'com.google.android.permissioncontroller' },
      android('TextView', { text: 'Get news and offers?' }),
      button('Not now'),
    ),
    'permission-layer',
  ],
  [
    "iOS's request for a permission",
    iosScreen(
      ios('Alert', { label: '„Shop“ möchte dir Mitteilungen senden' }, ios('Button', { label: 'Nicht erlauben' })),
    ),
    'permission-layer',
  ],
])('whether %s must stay', ([, source, key]) => {
  expect(reasonToKeep(layerOf(new Screen(source), () => false))?.key).toEqual(key);
});

test('a screen is the same under a dialog and with other numbers, and another with another title', () => {
  const outliner = new Outliner();
  const sources = [CART, androidWindow({}, android('TextView', { text: 'Sure?' })), CART.replace('Pay now', 'Pay 2')];
  const outlines = [...sources, CART.replace('Your cart', 'Payment')].map((source) =>
    outliner.outline(new Screen(source)),
  );
  expect(outlines.map(({ isNewScreen, came }) => [isNewScreen, came])).toEqual([
    [false, []],
    [false, ['Sure?']],
    [false, ['Pay 2']],
    [true, ['Payment', 'Pay now']],
  ]);
});
