// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { expect, test } from 'vitest';
import { expectPatch, REFUSED, renamed, SPEC, spec } from './scratch-project.js';

const VIEW = 'const view = (page, name) => page.locator(`.row:has-text("${name}") .view`);';
const BOTH = "for (const name of ['Ann', 'Bo']) await view(page, name).click();";
const onFirstPage = (step) => (step.page === '/' ? renamed(step) : undefined);
const ELSEWHERE = "await page.goto('/other');\n";
const listThatOpens = (body) =>
  spec(
    `class List { constructor(private page) {}
row = (name) => this.page.locator('.old', { hasText: name });
open(name) { ${body} } }`,
    "await new List(page).open('Ann');",
    `${ELSEWHERE}await new List(page).row('Bo').click();`,
  );

test.for([
  ['a parameter would be dropped', spec(VIEW, BOTH), ({ selector }) => [`#view-${selector.length}`]],
  [
    'a filter on a variable would be dropped',
    spec('', "const name = String(Date.now());\nawait page.locator('tr').filter({ hasText: name }).click();"),
    () => ['#only-row'],
  ],
  [
    'a parameter would become a position',
    spec('', 'for (const n of [2, 3]) await page.click(`a:text-is("${n}")`);'),
    ({ selector }) => [`a:nth-child(${/\d/.exec(selector)[0]})`],
  ],
  [
    'two heals through one call disagree',
    spec("const save = (page) => page.click('#a');", `await save(page);\n${ELSEWHERE}await save(page);`),
    ({ page }) => [page === '/' ? '#b' : '#c'],
  ],
  [
    'the call still works on another page',
    spec("const save = (page) => page.click('#old');", 'await save(page);', `${ELSEWHERE}await save(page);`),
    onFirstPage,
  ],
  [
    'a constructor argument still works on another page',
    spec(
      "class Menu { constructor(private id) {} open(page) { return page.click(this.id); } }\nconst menu = new Menu('#old');",
      'await menu.open(page);',
      `${ELSEWHERE}await menu.open(page);`,
    ),
    onFirstPage,
  ],
  [
    'a text with a placeholder still works for another value',
    spec("const ROW = '.old-{id}';", "for (const id of ['a', 'b']) await page.click(ROW.replace('{id}', id));"),
    (step) => (step.selector.endsWith('a') ? renamed(step) : undefined),
  ],
  [
    'the argument is also an expected value',
    spec(
      "async function pick(page, name) { await page.getByText(name).click(); await expect(page.locator('h1')).toHaveText(name); }",
      "await pick(page, 'old');",
    ),
    renamed,
  ],
  [
    'the argument is expected by another helper',
    spec(
      `const check = (page, title) => expect(page.locator('h1')).toHaveText(title);
async function pick(page, name) { await page.getByText(name).click(); const title = name; await check(page, title); }`,
      "await pick(page, 'old');",
    ),
    renamed,
  ],
  [
    'a constructor argument is also typed',
    spec(
      `class Tag { constructor(private name) {}
async add(page) { await page.fill('input', this.name); await page.getByText(this.name).click(); } }`,
      "await new Tag('old').add(page);",
    ),
    renamed,
  ],
  [
    'the definition is in node_modules',
    {
      [SPEC]: spec("import { save } from 'kit';", 'await save(page);'),
      'node_modules/kit/index.js': "export const save = (page) => page.click('#old');",
    },
    renamed,
  ],
  [
    'the start of the chain was not seen',
    spec('', "await page.locator('.old').unwatched().getByText('Go').click();"),
    renamed,
  ],
  [
    'the page object may belong to another page than the fixture',
    {
      [SPEC]: `import { test } from './fixtures';
test('t0', async ({ admin }) => { await admin.save().click(); });
test('t1', async ({ admin, page }) => { ${ELSEWHERE}await admin.save().click(); });`,
      'fixtures.ts': `import { test as base } from 'playwright-heal';\nimport { Form } from './form';
export const test = base.extend({ admin: ({ page, browser }, use) => use(new Form(browser?.newPage() ?? page)) });`,
      'form.ts': "export class Form { constructor(private page) {} save() { return this.page.locator('#old'); } }",
    },
    onFirstPage,
  ],
  [
    'a helper still works elsewhere, and its argument is not written at the broken use',
    listThatOpens("const own = this.row(name); return own.getByRole('link').click();"),
    onFirstPage,
  ],
  [
    'a helper still works elsewhere, and its broken use would fit one item',
    listThatOpens('return this.row(name).click();'),
    ({ page }) => (page === '/' ? ['#row-17 >> internal:has-text="Ann"i'] : undefined),
  ],
  ['the selector is computed', spec('', "await page.click('#OLD'.toLowerCase());"), renamed],
  [
    'an item of all() would need another list',
    spec('', "for (const row of await page.locator('.old').all()) await row.getByText('Go').click();"),
    renamed,
  ],
])('there is a suggestion and no fix where %s', async ([, files, app]) => {
  const { suggestions, unrepairedTests } = await expectPatch(files, app);
  expect(suggestions.map(({ kind }) => kind)).toContain('locator');
  expect(unrepairedTests).toEqual(['t0']);
});

test('a suggestion names the definition and the reason', async () => {
  const { suggestions } = await expectPatch(
    {
      [SPEC]: spec("import { row } from './ui';", 'await page.click(row(Date.now() > 0));'),
      'ui.ts': '// Rows\nexport const row = (isOpen) => `.row-${isOpen}`;',
    },
    () => ['#first'],
  );
  expect(suggestions).toMatchObject([
    {
      file: 'ui.ts',
      line: 2,
      text: "Replace locator('.row-true') with locator('#first'). It is not patched, because no edit was found that leaves the parameters and the other uses of its source intact.",
    },
  ]);
});

test.for([
  ['whose test failed', { confirmed: false }],
  ['that was only observed', { outcome: 'proposed' }],
  ['that was refused', REFUSED],
])('a replacement %s is not patched', ([, fields]) =>
  expectPatch(spec('', "await page.click('#old');"), () => ({ alternatives: ['#new'], ...fields })),
);

const forAnn =
  (...alternatives) =>
  ({ selector }) =>
    selector.includes('Ann') ? alternatives : REFUSED;
const ANN = '.row:has-text("Ann")';
const APART = ["await view(page, 'Ann').click();", "await view(page, 'Bo').click();"];

test.for([
  ['takes a rename', spec(VIEW.replace('.view', '.«view¦open»'), ...APART), forAnn(`${ANN} .open`)],
  [
    'passes over an alternative that asks for less',
    spec(VIEW.replace('.view', '.«view¦open»'), ...APART),
    forAnn(`${ANN} a`, `${ANN} .open >> nth=0`, `${ANN} .open`),
  ],
  [
    'does not match its parameter more loosely',
    spec(
      'const view = (page, name) => page.locator(`#view-${name}`);',
      "await «view(page, 'Ann')¦page.locator('a:has-text(\"Ann\")')».click();",
      APART[1],
    ),
    forAnn('a:has-text("Ann")'),
  ],
  [
    'stays if the refusal is on another page',
    spec("const SAVE = '#old';", "await page.click(«SAVE¦'#new'»);", `${ELSEWHERE}await page.click(SAVE);`),
    (step) => onFirstPage(step) ?? REFUSED,
  ],
  [
    'stays if the refused step found its element',
    spec("const SUM = '#old';", "await page.click(«SUM¦'#new'»);", "await expect(page.locator(SUM)).toHaveText('3');"),
    (step) => (step.action === 'click' ? renamed(step) : { ...REFUSED, class: 'unknown', trail: [] }),
  ],
  [
    'keeps a text that a refused assertion expects',
    spec(
      "const LABEL = 'old';",
      "await page.getByText(«LABEL¦'new'»).click();",
      "await expect(page.locator('nav').getByText(LABEL)).toBeVisible();",
    ),
    (step) => (step.action === 'click' ? renamed(step) : REFUSED),
  ],
  [
    'stays if the refusal turned down a candidate',
    spec("const SAVE = '#old';", "await page.click(«SAVE¦'#new'»);", "await page.fill(SAVE, 'x');"),
    (step) => (step.action === 'click' ? renamed(step) : { ...REFUSED, alternatives: ['.primary'] }),
  ],
])('a definition that a refused step shares %s', ([, files, app]) => expectPatch(files, app));
