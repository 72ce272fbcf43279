import { expect, test } from 'vitest';
import { ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const SLOW = { kind: 'timeout', ms: 7999.2 };
const OVERLAY = { kind: 'overlay-handler', selector: 'internal:role=button[name="No, thanks"i]' };
const HANDLER = "addLocatorHandler(page.getByRole('button', { name: 'No, thanks' }), (control) => control.click());";

const adding = (place, ...steps) => ({ kind: 'steps', place, steps });
const HOVER = adding('before', { gesture: 'hover', selector: 'tr >> .cell' });
const CONFIRM = adding('after', { gesture: 'click', selector: '#yes' });
const DATE = adding('instead', ...[2, 0].map((part) => ({ gesture: 'fill-part', selector: `#p${part}`, part })));
const CHOICE = adding('instead', { gesture: 'choose', selector: 'internal:role=radio[name="Oslo"i]' });
const LISTBOX = { kind: 'listbox' };
const expecting = (from, to) => ({ kind: 'expected-text', from, to });
const YES = "await page.locator('#yes').click();";
const pick = (name) => `await page.getByRole('option', { name: ${name}, exact: true }).click();`;

test.for([
  ["const row = page.locator('tr');\n«¦await row.locator('.cell').hover();\n»await row.locator('#a').click();", HOVER],
  ["«¦await page.locator('tr').locator('.cell').hover()\n»await page.click('#a')", HOVER],
  [
    "«¦await page.keyboard.press('Escape');\n»await page.locator('#a').click();",
    adding('before', { gesture: 'escape' }),
  ],
  [`await page.click('#a'); // Asks«¦\n${YES}»`, CONFIRM],
  [
    "«¦await page.click('#a');\n»await Promise.all([Promise.resolve(), «page.click('#a')¦page.locator('#yes').click()»]);",
    CONFIRM,
  ],
  [
    "«¦page.once('dialog', (dialog) => dialog.accept());\n»await page.click('#a');",
    adding('before', { gesture: 'accept-dialog' }),
  ],
  [
    "«¦await page.locator('#b').fill('it\\'s'); // A made-up value\n»await page.click('#a');",
    adding('before', { gesture: 'fill', selector: '#b', text: "it's", isMadeUp: true }),
  ],
  ["const a = 1;«\n  await page.click('#a'); // Skips the tour¦»\nconst b = 2;", adding('instead')],
  [
    "«await page.fill('#a', '2031-04-17');¦await page.locator('#p2').fill('17');\nawait page.locator('#p0').fill('2031');»",
    DATE,
  ],
  [
    "const due = '2031-04-17';\n«await page.fill('#a', due);¦const [year, month, day] = due.split('-');\nawait page.locator('#p2').fill(day);\nawait page.locator('#p0').fill(year);»",
    DATE,
  ],
  [
    "const port = 'Oslo';\n«await page.selectOption('#a', port);¦await page.getByRole('radio', { name: port }).click();»",
    CHOICE,
  ],
  [`await page.«selectOption('#a', 'osl')¦click('#a')»;«¦\n${pick("'Oslo'")}»`, { ...LISTBOX, name: 'Oslo' }],
  [
    "const TEXTS = { done: '«Moored¦Tied up»' };\nawait expect(page.locator('#a')).toHaveText(TEXTS.done);",
    expecting('Moored', 'Tied up'),
  ],
  [
    "await expect(page.locator('#a')).toHaveText(/^«moored¦Tied up \\(for now\\)»/i);",
    expecting('Moored', 'Tied up (for now)'),
  ],
  [
    "const boat = 'Ida';\nawait expect(page.locator('#a')).toHaveText(`${boat} is «moored¦tied up»`);",
    expecting('‹1› is moored', '‹1› is tied up'),
  ],
  ["await expect(page.getByText('«Moored¦Tied up»')).toBeVisible();", expecting('Moored', 'Tied up')],
  [
    "await expect(page.locator('#a')).toHaveText(/\\/«berths¦moorings»\\/\\d+$/);",
    expecting('/port/berths/*', '/port/moorings/*'),
  ],
  [`const port = 'Oslo';\nawait page.locator('#a').«selectOption(port)¦click()»;«¦\n${pick('port')}»`, LISTBOX],
  [`await page.«selectOption('#a', { label: 'Oslo' })¦click('#a')»;«¦\n${pick("'Oslo'")}»`, LISTBOX],
  ["await page.locator('#a').click(«¦{ timeout: 8000 }»);", SLOW],
  ["await page.fill('#a', 'text'«¦, { timeout: 8000 }»);", SLOW],
  ["await page.locator('#a').click({ button: 'right'«¦, timeout: 8000» });", SLOW],
  ["await page.locator('#a').click({ timeout: «500¦8000» });", SLOW],
  ["await expect(page.locator('#a')).toHaveText('Done'«¦, { timeout: 8000 }»);", SLOW],
  [`  «¦await page.${HANDLER}\n  »await page.locator('#a').click();`, OVERLAY],
  [
    "await expect(page.locator('#a')).toHaveText('«Saved¦Saved!»');",
    { kind: 'expected-text', from: 'Saved', to: 'Saved!' },
  ],
])('a remedy is offered as an edit, outside the patch: %s', async ([body, suggestion]) => {
  const files = { [SPEC]: spec('', body) };
  const project = new ScratchProject(sideOf(files, 1));
  const { fixes, suggestions, unrepairedTests } = await project.plan(() => ({ suggestion }));
  expect(project.changed(files, suggestions)).toEqual(sideOf(files, 2));
  expect([fixes, unrepairedTests]).toEqual([[], ['t0']]);
});

test('options that are not written out get advice and no edit', async () => {
  const project = new ScratchProject({ [SPEC]: spec('const options = {};', "await page.click('#a', options);") });
  const { suggestions } = await project.plan(() => ({ suggestion: SLOW }));
  expect(suggestions).toMatchObject([{ line: 4, text: 'Give this step a timeout of 8000 ms.' }]);
  expect(suggestions[0].edits).toBeUndefined();
});

test('a step that was slow in two tests gets the longer timeout, once', async () => {
  const project = new ScratchProject({
    [SPEC]: spec("const save = (page) => page.click('#a');", 'await save(page);', 'await save(page);'),
  });
  const { suggestions } = await project.plan(({ stack }) => ({
    suggestion: { kind: 'timeout', ms: stack[1].line === 4 ? 12_000 : 9000 },
  }));
  expect(suggestions).toMatchObject([{ text: 'Give this step a timeout of 12000 ms.', tests: { length: 2 } }]);
});

test.for([
  ['every caller needs it', `const press = async (page, id) => {\n  await page.click(id);«¦\n  ${YES}»\n};`, '', '#a'],
  ['only one does', 'const press = async (page, id) => {\n  await page.click(id);\n};', `«¦\n${YES}»`, '#other'],
])('a new step goes in a helper, or beside its call, if %s', async ([, helper, added, second]) => {
  const files = { [SPEC]: spec(helper, `await press(page, '#a');${added}`, `await press(page, '${second}');`) };
  const project = new ScratchProject(sideOf(files, 1));
  const { suggestions } = await project.plan(({ selector }) =>
    selector === '#a' ? { suggestion: CONFIRM } : undefined,
  );
  expect(project.changed(files, suggestions)).toEqual(sideOf(files, 2));
});
