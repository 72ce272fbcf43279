// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { expect, test } from 'vitest';
import { expectPatch, IMPORT, renamed, ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const button = (name, match = 'i') => `internal:role=button[name="${name}"${match}]`;
const always =
  (...alternatives) =>
  () =>
    alternatives;
const byPerson =
  (...writers) =>
  ({ selector }) =>
    writers.map((write) => write(/Ann|Bo/.exec(selector)[0]));
const PEOPLE = "await view(page, 'Ann').click();\nawait view(page, 'Bo').click();";

test.for([
  [
    'another kind of call',
    spec('', "await page.«locator('#a')¦getByRole('button', { name: 'It\\'s \"ok\"' })».click();"),
    always(button('It\'s \\"ok\\"')),
  ],
  [
    "the file's own quotes",
    'import { test } from "playwright-heal";\ntest("t", ({ page }) => page.«locator("#a")¦getByTestId("save")».click());',
    always('internal:testid=[data-testid="save"s]'),
  ],
  [
    'a locator in place of a selector method',
    spec('', "await page.«fill('#a', ¦getByLabel('City').fill(»'Oslo');"),
    always('internal:label="City"i'),
  ],
  [
    'exact, where the name needs it',
    spec('', "await page.getByRole('button', { name: '«Go¦Save»'«¦, exact: true» }).click();"),
    always(button('Save', 's')),
  ],
  [
    'a name in place of a pattern',
    spec('', "await page.getByRole('button', { name: «/it's/i¦'Save'» }).click();"),
    always(button('Save')),
  ],
  [
    'a role beside a computed pattern',
    spec("const name = 'Save';", "await page.getByRole('«link¦button»', { name: new RegExp(name) }).click();"),
    always('internal:role=button[name=/Save/]'),
  ],
  [
    'a frame around a chain of several lines',
    spec('', "await page\n  .«¦frameLocator('iframe')\n  .»locator('#a')\n  .click();"),
    always('iframe >> internal:control=enter-frame >> #a'),
  ],
  [
    'a chain without its stale scope',
    spec('', "await page«.locator('.gone')¦».getByRole('button', { name: 'Save' }).click();"),
    always(button('Save')),
  ],
  [
    'the alternative that mends a constant, though it ranks second',
    spec("const SAVE = '«#a¦.save»';", 'await page.locator(SAVE).click();'),
    always(button('Save'), '.save'),
  ],
  [
    'the fixed text around a parameter',
    spec('const view = (page, name) => page.locator(`.«old¦new»:has-text("${name}") a`);', PEOPLE),
    renamed,
  ],
  [
    'a parameter into another call',
    spec(
      "const view = (page, name) => page.«locator(`#view-${name}`)¦getByRole('button', { name: `View ${name}` })»;",
      PEOPLE,
    ),
    byPerson((name) => button(`View ${name}`)),
  ],
  [
    'a parameter that is a whole option in shorthand',
    spec("const view = (page, name) => page.«locator(`#${name}`)¦getByRole('button', { name })»;", PEOPLE),
    byPerson(button),
  ],
  [
    'the alternative that suits every argument',
    spec('const view = (page, name) => page.locator(`«#view-¦[data-user="»${name}«¦"]»`);', PEOPLE),
    byPerson(
      (name) => `#user-${name.length}`,
      (name) => `[data-user="${name}"]`,
    ),
  ],
  [
    'an index that stays a variable',
    spec('', "for (const i of [0, 1]) await page.locator('.«a¦b»').nth(i).click();"),
    ({ selector }) => [`#row-${selector.at(-1)}`, selector.replace('.a', '.b')],
  ],
  [
    'only the last call on an item of all()',
    spec('', "for (const row of await page.locator('tr').all()) await row.«getByText('Go')¦locator('.go')».click();"),
    ({ selector }) => [selector.replace(/internal:text.*/, '.go')],
  ],
])('a fix writes %s', ([, files, app]) => expectPatch(files, app));

const onFirstPage = (step) => (step.page === '/' ? renamed(step) : undefined);
const ELSEWHERE = "await page.goto('/other');\n";
const FORM = "class Form { constructor(private page) {} save = () => this.page.locator('#old'); }";

test.for([
  [
    'a constant',
    spec("const SAVE = '#old';", "await page.click(«SAVE¦'#new'»);", `${ELSEWHERE}await page.click(SAVE);`),
  ],
  [
    'a constant that a helper is given',
    spec(
      "const SAVE = '#old';\nconst press = (page, id) => page.click(id);",
      "await press(page, «SAVE¦'#new'»);",
      `${ELSEWHERE}await press(page, SAVE);`,
    ),
  ],
  [
    'a page object',
    spec(
      FORM,
      "const form = new Form(page);\nawait «form.save()¦page.locator('#new')».click();",
      `${ELSEWHERE}await new Form(page).save().click();`,
    ),
  ],
  [
    'a page object, in a test that does not take the page',
    `${spec(`${FORM}\nlet form;\ntest.beforeEach(({ page }) => { form = new Form(page); });`, `${ELSEWHERE}await form.save().click();`)}
test('bare', async («¦{ page }») => { await expect(«form.save()¦page.locator('#new')»).toBeVisible(); });`,
  ],
  [
    'a page object, in a test that takes other fixtures',
    `${IMPORT}${FORM}
const it = test.extend({ form: ({ page }, use) => use(new Form(page)) });
it('a', async ({ form«¦, page» }) => { await «form.save()¦page.locator('#new')».click(); });
it('b', async ({ form, page }) => { ${ELSEWHERE}await form.save().click(); });`,
  ],
  [
    'a helper that is given a parameter',
    spec(
      `class List { constructor(private page) {}
row = (name) => this.page.locator('.old', { hasText: name });
open = (name) => «this.row(name)¦this.page.locator('.new').filter({ hasText: name })».getByRole('link').click(); }`,
      "await new List(page).open('Ann');",
      `${ELSEWHERE}await new List(page).row('Bo').click();`,
    ),
  ],
])('where %s still works elsewhere, only the broken use changes', ([, files]) => expectPatch(files, onFirstPage));

test('a parameter is carried into a text that is matched in any case', async () => {
  const files = {
    [SPEC]: spec(
      'const choose = (page, size) => page.«locator(`#size-${size}`)¦getByLabel(size)».click();',
      "await choose(page, 'large');",
    ),
  };
  const project = new ScratchProject(sideOf(files, 1));
  const { fixes } = await project.plan(always('internal:label="Large"i'));
  expect(project.changed(files, fixes)).toEqual(sideOf(files, 2));
});

test('the uses of a newly taken page are one fix with it', async () => {
  const { fixes } = await expectPatch(
    `${IMPORT}${FORM}
const it = test.extend({ form: ({ page }, use) => use(new Form(page)) });
it('a', async ({ form«¦, page» }) => {
  await «form.save()¦page.locator('#new')».click();
  await «form.save()¦page.locator('#new')».waitFor();
});
it('b', async ({ form, page }) => { ${ELSEWHERE}await form.save().click(); });`,
    onFirstPage,
  );
  expect(fixes).toHaveLength(1);
});

test('a typed value that the run hid stays a variable, and is not written', async () => {
  const files = { [SPEC]: spec("const user = 'Ann';", 'await page.click(`.«old¦new»:has-text("${user}")`);') };
  const project = new ScratchProject(sideOf(files, 1));
  const { fixes } = await project.plan(({ chain }) => ({
    selector: '.old:has-text("‹1›")',
    chain: [{ ...chain[0], selector: '.old:has-text("‹1›")' }],
    alternatives: ['[title="‹2›"]:has-text("‹1›")', '.new:has-text("‹1›")'],
  }));
  expect(project.changed(files, fixes)).toEqual(sideOf(files, 2));
});

test('a fix says whether it is shared, who else uses it, and that it is brittle', async () => {
  const { fixes } = await expectPatch(
    {
      [SPEC]: spec(
        "import { SAVE } from './ui';",
        "await page.click(SAVE);\nawait page.click('«#a¦li:nth-child(2)»');",
      ),
      'ui.ts': "export const SAVE = '#«old¦new»';\n",
      'not-run.ts': "import { SAVE as S } from './ui';\n\nexport const save = (page) => page.click(S);\n",
    },
    (step) => renamed(step) ?? [{ selector: 'li:nth-child(2)', brittle: 'a position' }],
  );
  expect(fixes).toMatchObject([
    { file: SPEC, line: 5, scope: 'local', otherUsers: [], brittle: 'a position' },
    { file: 'ui.ts', line: 1, scope: 'shared', otherUsers: [{ file: 'not-run.ts', line: 3 }] },
  ]);
});

test("each position gets its own new number, though one's new number is the other's old one", () =>
  expectPatch(
    spec('', "await page.click('td:nth-child(«3¦4»)');\nawait page.click('td:nth-child(«4¦5»)');"),
    ({ selector }) => [selector.replace(/\d/, (number) => Number(number) + 1)],
  ));
