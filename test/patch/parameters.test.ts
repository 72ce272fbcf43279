// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { expect, test } from 'vitest';
import { expectPatch, ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const ANN = 'internal:has-text="Ann"i';
const ROW = "const row = (page, name) => page.locator('.row', { hasText: name });";
const VIEW = 'const view = (page, name) => page.locator(`.row:has-text("${name}") .view`);';
const OPEN = `${ROW}\nconst open = (page, name) => row(page, name).locator('.view');`;
const PRESS = 'const press = (page, selector) => page.locator(selector);';
const forAnn = (helper) => `await ${helper}(page, 'Ann').click();`;

/** The code above the tests, once it is patched. */
async function sharedAfter(head, bodies, app) {
  const files = { [SPEC]: spec(head, ...[bodies].flat()) };
  const project = new ScratchProject(files);
  const { fixes } = await project.plan(app);
  return project.changed(files, fixes)[SPEC].split("\ntest('t0'")[0].replace(/.*\n/, '');
}

test.for([
  ['an id of the item', ROW, forAnn('row'), `#first-person >> ${ANN}`],
  ['a number of the item', ROW, forAnn('row'), `.row-17 >> ${ANN}`],
  ['an attribute of the item', ROW, forAnn('row'), `[data-city="oslo"] >> ${ANN}`],
  ['one more class', ROW, forAnn('row'), `.line.admin >> ${ANN}`],
  ['the argument in another case', ROW, forAnn('row'), `.person-ann >> ${ANN}`],
  ['a position', ROW, forAnn('row'), `.line >> ${ANN} >> nth=1`],
  ['a position in its template', VIEW, forAnn('view'), 'tr:nth-child(odd):has-text("Ann") .view'],
  ['the argument beside its hole', VIEW, forAnn('view'), '.row:has-text("Ann") [title="Ann"]'],
  ['the rest of the text', ROW, forAnn('row'), 'internal:role=row[name="Ann Smith Oslo"i]'],
  ['a text of the item, in a later call', OPEN, forAnn('open'), `.row >> ${ANN} >> internal:text="Oslo"i`],
  [
    'an id, below a locator that it is given',
    "const view = (row) => row.locator('.view');",
    "await view(page.locator('.row', { hasText: 'Ann' })).click();",
    `.row >> ${ANN} >> #view-17`,
  ],
  [
    'an id, in a constant',
    "const ROW = '.row';\nconst row = (page, name) => page.locator(ROW, { hasText: name });",
    forAnn('row'),
    `#row-17 >> ${ANN}`,
  ],
  [
    'an id, in a text with a placeholder',
    'const ROW = \'.row:has-text("{name}")\';',
    "await page.click(ROW.replace('{name}', 'Ann'));",
    '#row-17:has-text("Ann")',
  ],
  [
    'an id, in the selector that it returns',
    'const row = (name) => `.row:has-text("${name}")`;',
    "await page.click(row('Ann'));",
    '#row-17:has-text("Ann")',
  ],
  [
    'an id, before an index',
    "const item = (page, index) => page.locator('.row').nth(index);",
    'await item(page, 0).click();',
    '#top-row >> nth=0',
  ],
  [
    'an id, for a list that the test narrows',
    "const rows = (page) => page.locator('.row');",
    "await rows(page).filter({ hasText: 'Ann' }).click();",
    `#row-17 >> ${ANN}`,
  ],
  [
    "an id, below a constructor's argument",
    "class Card { constructor(private root) {} view() { return this.root.locator('.view'); } }",
    "await new Card(page.getByText('Ann')).view().click();",
    'internal:text="Ann"i >> #view-17',
  ],
  [
    'a name for any test id',
    'const byId = (page, id) => page.getByTestId(id);',
    "await byId(page, 'save').click();",
    'internal:role=button[name="Save"i]',
  ],
  ['a scope for any selector', PRESS, "await press(page, '#a').click();", 'form >> #a'],
  [
    'a frame for any selector',
    PRESS,
    "await press(page, '#a').click();",
    'iframe >> internal:control=enter-frame >> #a',
  ],
])('shared code that was seen with one item does not take %s', async ([, head, body, alternative]) => {
  expect(await sharedAfter(head, body, () => [alternative])).toBe(head);
});

test('two items that each need their own selector do not make one of them general', async () => {
  const app = ({ selector }) => [selector.replace('.row', selector.includes('Ann') ? '#row-1' : '#row-2')];
  expect(await sharedAfter(ROW, [forAnn('row'), "await row(page, 'Bo').click();"], app)).toBe(ROW);
});

test('two steps on one item do not make its selector general', async () => {
  const steps = ['a', 'b'].map((tag) => `await row(page, 'Ann').locator('${tag}').click();`);
  expect(await sharedAfter(ROW, steps, ({ selector }) => [selector.replace('.row', '#row-1')])).toBe(ROW);
});

test.for([
  [
    'the general alternative, though it ranks second',
    spec(ROW.replace('.row', '.«row¦line»'), forAnn('row')),
    () => [`#row-17 >> ${ANN}`, `.line >> ${ANN}`],
  ],
  [
    'a test id in place of a class',
    spec(
      "const row = (page, name) => page.«locator('.row', ¦getByTestId('person').filter(»{ hasText: name });",
      forAnn('row'),
    ),
    () => [`internal:testid=[data-testid="person"s] >> ${ANN}`],
  ],
  [
    'a renamed scope and a reworded label',
    spec(
      'const view = (page, name) => page.locator(`#«people¦members» a[title="«View¦Open» ${name}"]`);',
      forAnn('view'),
    ),
    () => ['#members a[title="Open Ann"]'],
  ],
  [
    'a frame around the whole list',
    spec(ROW.replace('.locator', ".«¦frameLocator('#list').»locator"), forAnn('row')),
    () => [`#list >> internal:control=enter-frame >> .row >> ${ANN}`],
  ],
  [
    'a new text that two items confirm',
    spec(
      OPEN.replace("locator('.view')", "«locator('.view')¦getByText('Details')»"),
      forAnn('open'),
      "await open(page, 'Bo').click();",
    ),
    ({ selector }) => [selector.replace('.view', 'internal:text="Details"i')],
  ],
  [
    "the item's own selector, in the test",
    spec(ROW, "await row(page, 'Ann').locator('«.view¦#view-17»').click();"),
    () => [`.row >> ${ANN} >> #view-17`],
  ],
  [
    "the item's own selector, in the argument",
    spec(PRESS, "await press(page, '«.view¦#view-17»').click();"),
    () => ['#view-17'],
  ],
])('a helper takes %s', ([, files, app]) => expectPatch(files, app));

const ICON = 'page.locator(`.mce-i-${icon}`)';
const tool = (after, ...icons) =>
  spec(
    `const tool = (page, icon) => «${ICON}¦${after}»;`,
    ...icons.map((icon) => `await tool(page, '${icon}').click();`),
  );
const NAMES = { bold: 'Bold', été: 'Été', alignleft: 'Align left' };
const named = (write) => (step) => [write(NAMES[step.selector.slice('.mce-i-'.length)])];
const button = (match) => named((name) => `internal:role=button[name="${name}"${match}]`);
const LABEL = "page.locator('ion-item', { has: page.locator('ion-label', { hasText: label }) })";

test.for([
  ['in a name of another case', tool("page.getByRole('button', { name: icon })", 'bold', 'été'), button('i')],
  [
    'in a text of another case, in CSS',
    tool('page.locator(`button:has-text("${icon}")`)', 'bold'),
    named((name) => `button:has-text("${name}")`),
  ],
  [
    'as it is where the name must match exactly',
    spec(`const tool = (page, icon) => ${ICON};`, "for (const icon of ['bold']) await tool(page, icon).click();"),
    button('s'),
  ],
  [
    'as it is where one call has another name',
    spec(
      `const tool = (page, icon) => ${ICON};`,
      "for (const icon of ['bold', 'alignleft']) await tool(page, icon).click();",
    ),
    button('i'),
  ],
  [
    'with its argument, where only the case of that differs',
    spec(
      "const tool = (page, name) => page.getByRole('«link¦button»', { name });",
      "await tool(page, 'bold').click();",
    ),
    () => ['internal:role=button[name="Bold"i]'],
  ],
  [
    'when it moves out of an inner locator',
    spec(
      `const item = (page, label) => «${LABEL}¦page.locator('ion-item').filter({ hasText: label })»;`,
      "await item(page, 'wifi').click();",
    ),
    // The first would need a `filter` on the page.
    () => ['ion-item >> internal:has="internal:has-text=\\"wifi\\"i"', 'ion-item >> internal:has-text="WiFi"i'],
  ],
  [
    'when it moves out of the inner locator of a filter',
    spec(
      "const item = (page, label) => page.locator('ion-item').filter({ «has: page.getByText(label)¦hasText: label» });",
      "await item(page, 'WiFi').click();",
    ),
    () => ['ion-item >> internal:has-text="WiFi"i'],
  ],
  [
    'when it moves from a filter to a name',
    spec(
      "const row = (page, name) => page.«locator('.row').filter({ hasText: name })¦getByRole('row', { name })»;",
      forAnn('row'),
    ),
    () => ['internal:role=row[name="Ann"i]'],
  ],
])('a parameter stays %s', async ([, marked, app]) => {
  const files = { [SPEC]: marked };
  const project = new ScratchProject(sideOf(files, 1));
  expect(project.changed(files, (await project.plan(app)).fixes)).toEqual(sideOf(files, 2));
});

const RENAMED = { renames: [{ of: 'class', from: 'a', to: 'c' }] };

test.for([
  ['a constant', "const ANY = '.«a¦c»,  .b';", 'ANY', ['.c,  .b']],
  ['a template of constants', "const [A, B] = ['.«a¦c»', '.b'];", '`${A}, ${B}`', ['.c, .b']],
  ['a template with a parameter', 'const any = (id) => `.«a¦c» .${id}, .b .${id}`;', "any('x')", ['.c .x, .b .x']],
  ['a constant, though a lone selector ranks first', "const ANY = '.«a¦c», .b';", 'ANY', ['#z', '.c, .b']],
  [
    'a constant, where the page shows the rename',
    "const ANY = '.b, .«a¦c»';",
    'ANY',
    { alternatives: ['#z', '.c'], ...RENAMED },
  ],
])('only the stale item of a list changes in %s', ([, head, selector, answer]) =>
  expectPatch(spec(head, `await page.locator(${selector}).click();`), () => answer),
);
