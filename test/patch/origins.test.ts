// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { test } from 'vitest';
import { expectPatch, IMPORT, SPEC, spec } from './scratch-project.js';

const ID = "'#«old¦new»'";
const click = (selector) => `await page.locator(${selector}).click();`;

test.for(
  Object.entries({
    'a literal': spec('', click(ID)),
    'a selector method of the page': spec('', `await page.fill(${ID}, 'old');`),
    'one of two calls on a line': spec('', `${click("'#a'")} ${click(ID)}`),
    'an enum': spec(`enum Ui { Other = '#other', Save = ${ID} }`, click('Ui.Save')),
    'a namespace': spec(`namespace Ui { export const save = ${ID}; }`, click('Ui.save')),
    'a static field': spec(`class Ui { static readonly SAVE = ${ID}; }`, click('Ui.SAVE')),
    'a private field': spec(
      `class Form { #save = ${ID}; go(page) { return page.click(this.#save); } }`,
      'await new Form().go(page);',
    ),
    'a frozen object with a spread': spec(
      `const base = { save: ${ID} };\nconst ui = Object.freeze({ ...base, other: '#other' } as const);`,
      click('ui.save'),
    ),
    'a destructured constant': spec(`const { form: { save } } = { form: { save: ${ID} } };`, click('save')),
    'a shadowing variable': spec("const save = '#old';", `const save = ${ID};\n${click('save')}`),
    'a field of the base class': spec(
      `class Base { save = ${ID}; }\nclass Form extends Base { go(page) { return page.click(this.save); } }`,
      'await new Form().go(page);',
    ),
    'a field that a subclass sets': spec(
      `abstract class Base { abstract save: string; go(page) { return page.click(this.save); } }
class A extends Base { save = '#a'; }
class B extends Base { save = ${ID}; }`,
      'await new A().go(page);\nawait new B().go(page);',
    ),
    'an argument of super': spec(
      `class Base { constructor(page, root) { this.root = page.locator(root); } }
class Form extends Base { constructor(page) { super(page, ${ID}); } }`,
      'await new Form(page).root.click();',
    ),
    'a constructor argument that a method uses later': spec(
      'class Menu { constructor(private page, private root: string) {} open() { return this.page.click(`${this.root} a`); } }',
      `await new Menu(page, '#top').open();\nconst side = new Menu(page, ${ID});\nawait side.open();`,
    ),
    'the constructor argument of each test': spec(
      'class Menu { constructor(private page, private root) {} open() { return this.page.click(this.root); } }',
      `const menu = new Menu(page, ${ID});\nawait menu.open();`,
      `const menu = new Menu(page, ${ID});\nawait menu.open();`,
    ),
    'the default of a parameter property': spec(
      `class Menu { constructor(private page, private root = ${ID}) {} open() { return this.page.click(this.root); } }`,
      'await new Menu(page).open();',
    ),
    'the argument of a function that makes helpers': spec(
      `const presser = (selector) => (page) => page.click(selector);\nconst save = presser(${ID});`,
      'await save(page);',
    ),
    'a default parameter': spec(
      `const press = (page, selector = ${ID}) => page.click(selector);`,
      "await press(page);\nawait press(page, '#other');",
    ),
    'a destructured parameter': spec(
      'const press = ({ page, selector }) => page.click(selector);',
      `await press({ page, selector: ${ID} });`,
    ),
    'the default of a destructured parameter': spec(
      `const press = (page, { selector = ${ID} } = {}) => page.click(selector);`,
      "await press(page);\nawait press(page, { selector: '#other' });",
    ),
    'a fallback': spec(`const press = (page, selector?) => page.click(selector ?? ${ID});`, 'await press(page);'),
    'a helper of a helper, after an await': spec(
      `async function press(page, selector) { await page.goto('/'); await page.locator(selector).click(); }
async function twice(page, first, second) { await press(page, first); await press(page, second); }`,
      `await twice(page, '#a', ${ID});`,
    ),
    'a rest parameter': spec(
      'async function press(page, ...all) { for (const one of all) await page.click(one); }',
      `await press(page, '#a', ${ID});`,
    ),
    'a map with a key': spec(
      `const TABS = { a: '#a', b: ${ID}, unused: '#old' };\nconst open = (page, tab) => page.click(TABS[tab]);`,
      "await open(page, 'a');\nawait open(page, 'b');",
    ),
    'a map with an enum for keys': spec(
      `enum Tab { A, B }\nconst TABS = { [Tab.A]: '#a', [Tab.B]: ${ID} };\nconst open = (page, tab) => page.click(TABS[tab]);`,
      'await open(page, Tab.B);',
    ),
    'a Map': spec(`const TABS = new Map([['a', '#a'], ['b', ${ID}]]);`, click("TABS.get('b')!")),
    'a switch': spec(
      `function tab(name) { switch (name) { case 'a': return '#a'; default: return ${ID}; } }`,
      click("tab('a')") + click("tab('b')"),
    ),
    'a conditional': spec('const isWide = true;', click(`isWide ? ${ID} : '#menu'`)),
    'an array in a loop': spec('', `for (const id of ['#a', ...[${ID}]]) ${click('id')}`),
    'an array with an index': spec(`const ids = ['#a', ${ID}];`, `for (let i = 0; i < 2; i++) ${click('ids[i]')}`),
    'the values of an object': spec(
      `const ui = { a: '#a', b: ${ID} };`,
      `for (const id of Object.values(ui)) ${click('id')}`,
    ),
    'the entries of an object': spec(
      `const ui = { a: '#a', b: ${ID} };`,
      `for (const [name, id] of Object.entries(ui)) await page.fill(id, name);`,
    ),
    'a table that makes tests': `${IMPORT}[{ title: 'a', id: '#a' }, { title: 'b', id: ${ID} }].forEach(({ title, id }) => {
  test(title, async ({ page }) => { ${click('id')} });
});`,
    'a prefix in a template and in a sum': spec(
      `const FORM = ${ID};`,
      `${click('`${FORM} input`')}\n${click("FORM + ' button'")}`,
    ),
    'a sum of constants': spec(`const FORM = 'form ';\nconst SAVE = ${ID};`, click('FORM + SAVE')),
    'a placeholder that is replaced': spec(
      'const CELL = \'.«old¦new»:has-text("{name}") .{column}\';',
      `for (const name of ['Ann', 'Bo']) ${click("CELL.replace('{name}', name).replace('{column}', 'age')")}`,
    ),
    'the name of a role': spec("const NAME = '«old¦new»';", "await page.getByRole('button', { name: NAME }).click();"),
    'a pattern in a constant': spec(
      'const NAME = /^«old¦new»$/i;',
      "await page.getByRole('link', { name: NAME }).click();",
    ),
    'a test id behind a helper': spec(
      'const byId = (page, id) => page.getByTestId(`app-${id}`);',
      "await byId(page, 'a').click();\nawait byId(page, '«old¦new»').click();",
    ),
    'a frame': spec('', `await page.frameLocator(${ID}).getByLabel('Card').fill('1');`),
    'a stored frame': spec(
      '',
      `const frame = page.locator('iframe').contentFrame();\nawait frame.locator(${ID}).click();`,
    ),
    'an inner locator': spec(
      '',
      `const badge = page.locator(${ID});\nawait page.locator('li').filter({ has: badge }).click();`,
    ),
    'one side of an or': spec('', `await page.locator('#a').or(page.locator(${ID})).click();`),
    'the items of all()': spec(
      '',
      `for (const row of await page.locator('tr').all()) await row.locator(${ID}).click();`,
    ),
    'a re-export under another name': {
      [SPEC]: spec("import * as all from './ui';", click('all.profile.save')),
      'ui/index.ts': "export { default as profile } from './profile.js';\n",
      'ui/profile.ts': `export default { save: ${ID} };\n`,
    },
    'a tsconfig path': {
      [SPEC]: spec("import { SAVE } from '@ui/form';", click('SAVE')),
      'tsconfig.json': '{ // paths\n"compilerOptions": { "paths": { "@ui/*": ["./lib/*"] } } }',
      'lib/form.ts': `export const SAVE = ${ID};\n`,
    },
    'a JSON file': {
      [SPEC]: spec("import ui from './ui.json';", click('ui.form.save')),
      'ui.json': '{ "form": { "save": "#«old¦new»" }, "unused": "#old" }',
    },
    'a JSON file that is read': {
      [SPEC]: spec("const ui = require('./ui.json');", click("ui['save']")),
      'ui.json': '{ "save": "#«old¦new»" }',
    },
    CommonJS: {
      'a.spec.cjs': `const { test } = require('playwright-heal');\nconst { ui } = require('./ui.cjs');
test('t', async ({ page }) => { ${click('ui.save')} });`,
      'ui.cjs': `const ui = { save: ${ID} };\nmodule.exports = { ui };`,
    },
    'a page object from a fixture': {
      [SPEC]: `import { test } from './fixtures';\ntest('t', async ({ page, form }) => { await page.click(form.save); });`,
      'fixtures.ts': `import { test as base } from 'playwright-heal';\nimport { Form } from './form';
export const test = base.extend({ form: async ({}, use) => { await use(new Form()); } });`,
      'form.ts': `export class Form { readonly save = ${ID}; }`,
    },
    'a file with a byte-order mark, CRLF and no final newline': {
      [SPEC]: spec("import { save } from './ui';", 'await save(page).click();'),
      'ui.ts': '\uFEFF// 😀\r\nexport const save = (page) =>\r\n\t/* é */ page.locator("#«old¦new»");',
    },
  }),
)('a stale selector is mended in %s', ([, files]) => expectPatch(files));
