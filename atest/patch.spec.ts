import { rmSync } from 'node:fs';
import { heal } from '../test/reporter/samples.js';
import { expect, test } from './harness/fixtures.js';
import { script } from './reporter/scripted.js';

const HOME = 'packages/web shöp';
const FORM = `${HOME}/page objects/förm.ts`;
const IDS = `${HOME}/ids.json`;
const SPEC = `${HOME}/a.spec.ts`;
const cwd = HOME;

/** `«a¦b»` is `a` before the release and `b` after it. */
const sideOf = (text, side) => text.replace(/«(.*?)¦(.*?)»/gs, `$${side}`);

const PAGES = {
  '/profile': `<h1>Profile</h1><label>City <input id="«city¦town»"></label>
    <button id="«save¦store»">Save profile</button> <button id="«help¦support»">Get help</button>`,
  '/people': `<h1>People</h1><table>${['Ann', 'Bo', 'Cy']
    .map((name) => `<tr class="«person¦member»"><td>${name}</td><td><button class="view">View</button></td></tr>`)
    .join('')}</table>`,
  '/news': `<h1>News</h1><button id="more">More stories</button>«¦<div role="dialog" aria-label="Newsletter"
    style="position:fixed;inset:0;background:#fff">Join our newsletter
    <button onclick="this.parentNode.remove()">No thanks</button></div>»`,
};

const SOURCES = {
  [IDS]: '{ "city": "#«city¦town»" }\n',
  [FORM]: `\uFEFFexport class Form {\r
  constructor(private page, private saveId: string) {}\r
  save = () => this.page.locator(this.saveId).click();\r
  view = (name: string) => this.page.locator(\`.«person¦member»:has-text("\${name}") .view\`).click();\r
}`,
  [SPEC]: `import { test } from 'playwright-heal';
import ids from './ids.json';
import { Form } from './page objects/förm';
async function enter(page, id) { await page.goto('/profile'); await page.locator(id).fill('Oslo'); }
async function prepare(page, id) { await enter(page, id); }
test('profile', async ({ page }) => {
  await prepare(page, ids.city);
  const form = new Form(page, '#«save¦store»');
  await form.save();
});
test('people', async ({ page }) => {
  await page.goto('/people');
  for (const name of ['Ann', 'Cy']) await new Form(page, '').view(name);
});
test('help', async ({ page }) => {
  await page.goto('/profile');
  await page.click('#«help¦support»');
});
test('news', async ({ page }) => {
  await page.goto('/news');
  await page.click('#more');
});
`,
};

const mapped = (texts, side) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, sideOf(text, side)]));

test('heals become a patch that git, apply and verify can take', async ({ project, site }) => {
  const [before, after] = [mapped(SOURCES, 1), mapped(SOURCES, 2)];
  const sources = () => Object.fromEntries(Object.keys(SOURCES).map((file) => [file, project.read(file)]));
  const reset = () => project.git('checkout', '.');
  const run = (env) => project.playwright(['test'], { cwd, env }).done;
  const cli = (args, input) => project.cli(args, { cwd, input });

  project.configure({ use: { actionTimeout: 2500 }, timeout: 20_000 });
  project.write({ ...before, [`${HOME}/playwright.config.ts`]: project.read('playwright.config.ts') });
  rmSync(project.path('playwright.config.ts'));
  project.commit();
  for (const side of [1, 2]) {
    site.pages = mapped(PAGES, side);
    const { code, output } = await run();
    expect(code, output).toBe(0);
  }
  const { fixes, suggestions } = JSON.parse(project.read(`${HOME}/heal-report/fixes.json`));

  await test.step('git applies the patch from the root of the repository', () => {
    project.git('apply', `${HOME}/heal-report/heal.patch`);
    expect(sources()).toEqual(after);
    reset();
  });

  await test.step('apply writes only what is accepted, and only once', async () => {
    expect((await cli(['apply', '--dry-run'])).stdout).toContain(`{ "city": "#[-city-]{+town+}" }`);
    expect(await cli(['apply'], 'y\n')).toMatchObject({ code: 2, stderr: expect.stringContaining('the input ended') });
    expect(sources()).toEqual(before);
    expect((await cli(['apply', 'ids.json', 'a.spec.ts:17'], 'n\ny\n')).stdout).toContain('1 applied, 1 declined.');
    expect(sources()).toEqual({ ...before, [IDS]: after[IDS] });
    expect((await cli(['apply', '--yes'])).stdout).toContain('Fixes: 3 applied, 1 already applied.');
    expect((await cli(['apply', '--yes'])).stdout).toContain('Fixes: 4 already applied.');
    expect(sources()).toEqual(after);
  });

  await test.step('with the suggested handler too, every test passes with healing off', async () => {
    expect((await cli(['apply', '--yes', suggestions[0].id])).stdout).toContain('Fixes: 1 applied.');
    expect(project.read(SPEC)).toContain('await page.addLocatorHandler(');
    const { code, output } = await run({ HEAL_MODE: 'off' });
    expect(code, output).toBe(0);
    reset();
  });

  await test.step('apply refuses everything if one file has changed', async () => {
    project.write({ [IDS]: '{}' });
    const refusal = expect.stringContaining('ids.json has changed since the run');
    expect(await cli(['apply', '--yes'])).toMatchObject({ code: 2, stderr: refusal });
    expect(sources()).toEqual({ ...before, [IDS]: '{}' });
    reset();
  });

  await test.step('an interrupted verify leaves the sources as they were', async () => {
    const isRunning = new Promise((resolve) => {
      site.pages['/profile'] = resolve;
    });
    const { child, done } = project.startCli(['verify'], { cwd });
    await isRunning;
    expect(sources()).toEqual(before);
    child.kill('SIGINT');
    expect(await done).toMatchObject({ code: 2, stderr: expect.stringContaining('interrupted') });
    expect(sources()).toEqual(before);
  });

  await test.step('verify keeps the fixes whose tests pass, and rolls back the other', async () => {
    site.pages['/profile'] = sideOf(PAGES['/profile'], 2).replace('support', 'faq');
    const { code, stdout } = await cli(['verify']);
    expect(stdout).toContain(`Rolled back a.spec.ts:17 (${fixes[1].id})`);
    expect(stdout).toContain('Fixes: 3 verified and kept, 1 rolled back.');
    expect(code).toBe(1);
    expect(sources()).toEqual({ ...after, [SPEC]: after[SPEC].replace('#support', '#help') });
    const { findings } = JSON.parse(project.read(`${HOME}/heal-report/summary.json`));
    const stateOf = (id) => findings.find(({ locator }) => locator === `locator('${id}')`).state;
    expect(['#city', '#save', '#help'].map(stateOf)).toEqual(['verified', 'verified', 'confirmed']);
  });
});

test('verify keeps the carried renames that it proves, in tests that did not run', { tag: '@long' }, async ({
  project,
  site,
}) => {
  const renames = ['a', 'b', 'c'].map((name) => ({ of: 'class', from: `mce-${name}`, to: `tox-${name}` }));
  const marked = `import { expect, test } from 'playwright-heal';
test('reached', async ({ page }) => {
  await page.goto('/');
  await page.locator('.«mce¦tox»-a').click();
  await expect(page.locator('.«mce¦tox»-a')).toBeHidden();
  expect(await page.locator('.«mce¦tox»-b').textContent({ timeout: 1000 })).toBe('Saved');
});
test('regressed', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('.mce-c')).toHaveText('3', { timeout: 100 });
});
`;
  site.pages = {
    '/': '<a class="tox-a" onclick="this.remove()">Go</a><p class="tox-b">Saved</p><p class="tox-c">4</p>',
  };
  script(project, { saves: { events: [heal({ renames })] } });
  project.write({ 'b.spec.ts': sideOf(marked, 1) });
  project.commit();
  expect((await project.run({ args: ['a.spec.ts'] })).output).toContain('  b.spec.ts:4  class mce-a → tox-a (');
  expect(project.read('heal-report/heal.patch')).not.toContain('tox');

  const { code, output } = await project.cli(['verify']);
  expect(output).toContain('Carried renames: 3 verified and kept, 1 not kept.');
  expect([code, project.read('b.spec.ts')]).toEqual([0, sideOf(marked, 2)]);
  const verified = project.summary().carried.filter(({ state }) => state === 'verified');
  expect(verified.map(({ line }) => line)).toEqual([4, 5, 6]);
});
