import { booking, crew } from '../cases/parts.js';
import { expect, test } from '../harness/fixtures.js';

const PAGE = `${booking}${crew(['Ines', 'Olu'])}<select id="deck"><option>Upper<option>Lower</select>
<x-trip><template shadowrootmode="open"><b id="port">Oslo</b></template></x-trip><p id="hint" hidden>Hint</p>`;

/** Each gives a value or an error, which must be the same without the plugin. */
const CALLS = [
  "$$('.member').length",
  "$$('.member').map((row) => row.$('td').getText())",
  "$$('.member').filter(async (row) => (await row.getText()).includes('Olu')).length",
  "$$('.member').find(async (row) => (await row.getText()).includes('Olu')).$('.edit').click()",
  "(async () => { const seen = []; for await (const row of $$('.member')) seen.push(row.index); return seen; })()",
  "$$('.member')[1].$$('td')[0].getText()",
  "$$('.member')[5].getText()",
  "$$('.none').getElements().then((list) => [list.length, list.selector, list.foundWith])",
  "$('#book').getElement().then(({ selector, parent }) => [selector, parent.sessionId === browser.sessionId])",
  "$('#book').selector",
  "$('#book').parentElement().nextElement().isExisting()",
  "$('#none').$('b').isExisting()",
  "$('#none').setValue('a')",
  "$('#none').waitForDisplayed({ timeout: 200 })",
  "$('#hint').click()",
  "$('#book').waitForExist({ reverse: true, timeout: 200 })",
  "$('#book').notACommand()",
  "$('[').click()",
  "$('x-trip').shadow$('#port').getText()",
  "$(() => document.querySelector('#book')).getText()",
  "$('#book').then((button) => $(button).isEqual(button))",
  "$('#deck').selectByVisibleText('Lower').then(() => $('#deck').getValue())",
  "$('#deck').selectByVisibleText('Keel')",
  "$('#guest').setValue({})",
  "$('#book').dragAndDrop($('#back'))",
  "$('#book').then((button) => browser.execute((element) => element.id, button))",
  "browser.action('pointer').move({ origin: $('#back') }).down().up().perform()",
  "$('#book').waitUntil(async function () { return (await this.getText()) === 'Book now'; })",
  "browser.waitUntil(() => $('#none').isExisting(), { timeout: 200, timeoutMsg: 'Never came' })",
  "expect($('#book')).toHaveText('Other', { wait: 100 })",
  "expect($('#book')).not.toHaveAttribute('id', 'book', { wait: 100 })",
  "expect($('#none')).toBeDisplayed({ wait: 100, message: 'No way' })",
  "expect($('#none')).toHaveText('a', { wait: 100 })",
  "expect($$('.member td:first-child')).toHaveText(['Ines', 'Olu'])",
  "expect($$('.member')).toBeElementsArrayOfSize({ gte: 3 }, { wait: 100 })",
  "expect(browser).toHaveTitle('Shop')",
  "browser.overwriteCommand('click', async function (click) { return (await this.isExisting()) ? click() : 'skipped'; }, { attachToElement: true })",
  "$('#none').click()",
  "$('#book').click()",
];

test('each call gives the value or the error that it gives without the plugin, on a first and a warm run', async ({
  wdio,
  site,
}) => {
  site.pages = { '/': PAGE };
  wdio.configureWdio('waitforTimeout: 400,');
  wdio.suite(`it('calls', async () => {
  await open('/');
  const results = [];
  ${CALLS.map((call) => `try { results.push(await ${call}); } catch (error) { results.push(error.message); }`).join('\n  ')}
  require('node:fs').writeFileSync('calls.json', JSON.stringify(results).replace(/f\\.[\\w.]+/g, 'an id'));
});`);
  const resultsWith = async (env) => {
    site.touches = [];
    const { code, output } = await wdio.run({ env });
    expect(code, output).toBe(0);
    return [...JSON.parse(wdio.read('calls.json')).map((result, index) => [CALLS[index], result]), site.touches];
  };
  const plain = await resultsWith({ HEAL_MODE: 'off' });
  expect(await resultsWith()).toEqual(plain);
  expect(await resultsWith()).toEqual(plain);
  expect([wdio.summary().findings, wdio.summary().degraded]).toEqual([[], []]);
});
