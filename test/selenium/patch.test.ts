import { expect, test } from 'vitest';
import { patched } from '../patch/patched-searches.js';

const FIND = ['findElement'];

test.for([
  ["By.id('«old¦new»')", 'by.id=#old', 'by.id=#new'],
  ['By.«id("old")¦name("new")»', 'by.id=#old', 'by.name=[name="new"]'],
  ["By.«id('old')¦className('new')»", 'by.id=#old', 'by.css=.new'],
  ["By.css('«.old¦#new»')", 'by.css=.old', 'by.css=#new'],
  ["By.«className('old')¦css('a.new')»", 'by.css=.old', 'by.css=a.new'],
  ["By.«xpath('//old')¦css('#new')»", 'by.xpath=//old', 'by.css=#new'],
  ["{ «id: 'old'¦linkText: 'It\\'s new'» }", 'by.id=#old', 'by.linkText="It\'s new"'],
  ["webdriver.By.css('«.old¦.new»')", 'by.css=.old', 'by.css=.new >> by.item=0'],
])('%s keeps its method where it can', async ([by, ...selectors]) => {
  await patched(`it('t', () => driver.findElement(${by}));`, [FIND, ...selectors]);
});

test('a By is edited where it is written, through a map, a base class and a wait', async () => {
  const { places } = await patched(
    `const LOCATORS = { save: By.id('«old¦new»'), back: By.id('back') };
class Base { find(locator) { return this.driver.wait(until.elementLocated(locator)); } }
class Form extends Base { press(name) { return this.find(LOCATORS[name]).click(); } }
it('t', () => new Form().press('save'));`,
    [['wait(', 'find(LOC', "press('"], 'by.id=#old', 'by.id=#new'],
  );
  expect(places).toEqual({ 'by.id=#old': { file: 'a.test.js', line: 1, column: 26 } });
});

test("a helper's template keeps its parameter", async () => {
  await patched(
    'const row = (name) => By.css(`.«old¦new»[title="$' + "{name}\"]`);\nit('t', () => driver.findElement(row('Bo')));",
    [FIND, 'by.css=.old[title="Bo"]', 'by.css=#row-7', 'by.css=.new[title="Bo"]'],
  );
});

test('a suffix that one name has gained is written at its call, and not into the helper', async () => {
  await patched(
    'const hook = (id) => By.css(`[data-testid="$' +
      "{id}\"]`);\nit('t', () => driver.findElement(hook('«book¦book-now»')));",
    [FIND, 'by.css=[data-testid="book"]', 'by.css=[data-testid="book-now"]'],
  );
});

test('the method of a helper that takes any id stays', async () => {
  const { suggestions } = await patched(
    "const byId = (id) => By.id(id);\nit('t', () => driver.findElement(byId('old')));",
    [FIND, 'by.id=#old', 'by.css=.new'],
  );
  expect(suggestions).toMatchObject([{ kind: 'locator', line: 2 }]);
});

test('a string that goes to two methods is not changed for one of them', async () => {
  await patched(
    "const FIELD = 'old';\nit('t', async () => { await driver.findElement(By.«id(FIELD)¦className('new')»); await driver.findElements(By.name(FIELD)); });",
    [FIND, 'by.id=#old', 'by.css=.new'],
  );
});

test.for([
  ["By.id('old')", 'by.id=#old'],
  ["By.className('old one')", 'by.css=.old.one'],
  ["{ css: '.old' }", 'by.css=.old'],
])('%s stays while another step finds its element with it', async ([by, selector]) => {
  await patched(
    `const SAVE = ${by};\nit('t', () => driver.findElement(SAVE));\nit('u', () => driver.wait(until.elementLocated(SAVE)));`,
    [FIND, selector, selector.replace('old', 'new')],
    [['wait('], selector],
  );
});
