import { expect, test } from 'vitest';
import { ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const SLOW = { kind: 'timeout', ms: 7999.2 };
const OVERLAY = { kind: 'overlay-handler', selector: 'internal:role=button[name="No, thanks"i]' };
const HANDLER = "addLocatorHandler(page.getByRole('button', { name: 'No, thanks' }), (control) => control.click());";

const HOVER = { kind: 'step', gesture: 'hover', selector: 'tr >> .cell' };
const LISTBOX = { kind: 'listbox', exact: true };
const pick = (name) => `await page.getByRole('option', { name: ${name}, exact: true }).click();`;

test.for([
  ["const row = page.locator('tr');\n«¦await row.locator('.cell').hover();\n»await row.locator('#a').click();", HOVER],
  ["«¦await page.locator('tr').locator('.cell').hover()\n»await page.click('#a')", HOVER],
  ["«¦await page.keyboard.press('Escape');\n»await page.locator('#a').click();", { kind: 'step', gesture: 'escape' }],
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
