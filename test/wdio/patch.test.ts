import { test } from 'vitest';
import { fromWritten, WDIO_SYNTAX } from '../../src/selector/wdio/written.js';
import { patched } from '../patch/patched-searches.js';

const web = (written) => WDIO_SYNTAX.join([fromWritten(written, false)]);
const native = (written) => WDIO_SYNTAX.join([fromWritten(written, true)]);

test.for([
  ['$("«#old¦button=It\'s new»")', web('#old'), web("button=It's new")],
  ["browser.$$('.«old¦new»')", web('.old'), web('.new')],
  ["$('~«old¦new»')", native('~old'), native('~new')],
  [
    '$(\'android=new UiSelector().text("«Old¦New»")\')',
    native('android=new UiSelector().text("Old")'),
    native('android=new UiSelector().text("New")'),
  ],
])('%s gets only another string', async ([query, ...selectors]) => {
  await patched(`it('t', () => ${query}.click());`, [['$'], ...selectors]);
});

test('a string is edited where it is written, through a map and a getter', async () => {
  await patched(
    `const SELECTORS = { save: '~«old¦new»', back: '~back' };
class Form { get save() { return $(SELECTORS.save); } }
it('t', () => new Form().save.click());`,
    [['$(', 'save.click'], native('~old'), native('~new')],
  );
});

test("a helper's template keeps its package, and its argument is edited", async () => {
  await patched(
    `const byId = (id) => $(\`id=com.shop:id/\${id}\`);
it('t', async () => { await byId('«old¦new»').click(); await byId('back').click(); });`,
    [['$(', "byId('old"], native('id=com.shop:id/old'), native('id=com.shop:id/new')],
    [['$(', "byId('back"], native('id=com.shop:id/back')],
  );
});

test('of two platforms, only the string of the one that ran is edited', async () => {
  await patched(
    `class Form { get save() { return $(driver.isAndroid ? '~«old¦new»' : '~Save'); } }
it('t', () => new Form().save.click());`,
    [['$(', 'save.click'], native('~old'), native('~new')],
  );
});
