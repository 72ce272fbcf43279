// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { expect, test } from 'vitest';
import { toPatch } from '../../src/patch/to-patch.js';
import { verifyFixes } from '../../src/repair/verify-fixes.js';
import { applyFixes } from '../../src/repair/write/apply-fixes.js';
import { REFUSED, ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const CLASS = { of: 'class', from: 'old', to: 'new' };
const RENAMES = [
  CLASS,
  { of: 'class', from: 'md:old', to: 'md:new' },
  { of: 'id', from: 'was', to: 'is' },
  { of: 'test-id', from: 'cart', to: "Bo's basket" },
  { of: 'attribute', from: 'data-key', to: 'data-code' },
];
const OTHER = 'b.spec.ts';
const TEACHER = "await page.click('.teacher');";
const teach = (renames, more) => ({ alternatives: ['.taught'], renames, ...more });

/** Only `a.spec.ts` runs. Its step on `.teacher` heals and shows the renames, and `app` answers for any other. */
async function expectCarried(marked, app = () => undefined, taught = teach(RENAMES)) {
  const files = { [SPEC]: spec('', TEACHER), ...marked };
  const project = new ScratchProject(sideOf(files, 1));
  const plan = await project.plan((step) => (step.selector === '.teacher' ? taught : app(step)));
  expect(project.changed(files, plan.carried)).toEqual(sideOf(files, 2));
  return { project, plan };
}
const unreached = (body, head = '') => ({ [OTHER]: spec(head, body) });
const click = (selector) => `await page.locator(${selector}).click();`;

test.for([
  '\'form >>  button.«old¦new».old-x:has-text(".old")\'',
  "'css=#«was¦is» > .was >> nth=0'",
  "'.a,  .«old¦new»'",
  "'li:has(.a, > .«old¦new»):not(#«was¦is»)'",
  "'.«md\\\\:old¦md\\\\:new»'",
  '\'[«data-key¦data-code»="old"][class~=«old¦new»][id="«was¦is»"]\'',
  '\'//a[contains(@class, "«old¦new»")]/b[@id="«was¦is»"]\'',
  "'[data-hook=\"«cart¦Bo\\'s basket»\"]'",
  "'id=«was¦is»'",
  '`.«old¦new»:has-text("${Date.now()}")`',
  "'#«was¦is» ' + String(1)",
])('a rename is carried into %s', (selector) => expectCarried(unreached(click(selector))));

test.for([
  "'.older, .old-x, #old, old'",
  "'text=.old'",
  '\'[title="old"][id^="was"][data-action="cart"]\'',
  "'a:not(.old)'",
  "'.old, .new'",
  '`.old${Date.now()}`',
  "`.o${'ld'}`",
])('no rename is carried into %s', (selector) => expectCarried(unreached(click(selector))));

test.for(
  Object.entries({
    'a test id': unreached("await page.getByTestId('«cart¦Bo\\'s basket»').click();"),
    'a selector method of the page': unreached("await page.fill('.«old¦new»', '.old');"),
    'the arguments of a helper': unreached(
      "await press(page, '«old¦new»');\nawait press(page, 'a');",
      'const press = (page, name) => page.click(`.${name}`);',
    ),
    'a text with a placeholder': unreached(click("ROW.replace('{id}', 'a')"), "const ROW = '.«old¦new» .row-{id}';"),
    'a list whose items are used': unreached(
      "for (const a of await page.locator('.«old¦new»').all()) await a.click();",
    ),
    'an imported page object and its JSON': {
      ...unreached('await new Form(page).save.click();', "import { Form } from './form';"),
      'form.ts': `import ids from './ids.json';
export class Form { constructor(page) { this.save = page.locator('.«old¦new»').locator(ids.save); } }`,
      'ids.json': '{ "save": "#«was¦is»", "unused": "#was" }',
    },
    'a check for absence whose locator another step needs': unreached(
      `${click("'.«old¦new»'")}\nawait expect(page.locator('.«old¦new»')).toBeHidden();`,
    ),
    'a stored locator that is needed and then gone': unreached(
      "const a = page.locator('.«old¦new»');\nawait expect(a).toHaveCount(2);\nawait expect(a).toHaveCount(0);",
    ),
  }),
)('a rename is carried into %s', ([, files]) => expectCarried(files));

test.for([
  'await expect(it).toBeHidden();',
  'await expect(it).toHaveCount(0);',
  'await expect(it).toHaveCount(n);',
  'await expect(it).not.toBeVisible();',
  'await expect(it).toBeVisible({ visible: false });',
  'await expect(it).toHaveText([]);',
  "await it.waitFor({ state: 'detached' });",
  'if (await it.isVisible()) return;',
  "await page.locator('li').filter({ hasNot: it }).click();",
  "await expect(it).toBeHidden();\nawait page.locator('.«old¦new»').first().click();",
])('no rename is carried into a locator that is only used so: %s', (use) =>
  expectCarried(unreached(`const it = page.locator('.old');\n${use}`)),
);

const SHARED = { 'ui.ts': 'export const row = (page, name) => page.locator(`.old:has-text("${name}")`);' };
const row = (name) => `await row(page, '${name}').click();`;
const USES_ROW = "import { row } from './ui';";

test.for([
  ['worked', undefined],
  ['was refused', REFUSED],
  ['was proposed', { outcome: 'proposed', alternatives: ['#a'] }],
  ['only had to be waited for', { class: 'timing' }],
])('no rename is carried into a locator that %s, nor into a copy of it', ([, answer]) =>
  expectCarried(
    {
      ...SHARED,
      [SPEC]: spec(USES_ROW, TEACHER, row('Ann')),
      ...unreached(`${row('Bo')}\n${click('\'.old:has-text("Ann")\'')}\n${click("'a.«old¦new»'")}`, USES_ROW),
    },
    () => answer,
  ),
);

test('a heal whose test failed later gets the rename, and a confirmed one keeps its own fix', () =>
  expectCarried({ [SPEC]: spec('', TEACHER, click("'a.«old¦new»'"), click("'b.old'")) }, ({ selector }) => ({
    alternatives: ['#x'],
    confirmed: selector === 'b.old',
  })));

test.for(
  Object.entries({
    'is also expected': unreached(
      `${click('`.${NAME}`')}\nawait expect(page.locator('a')).toHaveText(NAME);`,
      "const NAME = 'old';",
    ),
    'is also looked for as a text': unreached(
      `${click('`.${NAME}`')}\nawait page.getByText(NAME).click();`,
      "const NAME = 'old';",
    ),
    'is in a file that no test imports': { 'app.ts': "export const a = (page) => page.click('.old');" },
    'is in the test of another runner': { 'c.test.ts': "test('a', () => page.click('.old'));" },
  }),
)('no rename is carried into a string that %s', ([, files]) => expectCarried(files));

test.for([
  ['whose test failed', teach([CLASS], { confirmed: false })],
  ['that is malformed', teach([null, { of: 'tag', from: 'old', to: 'new' }, { ...CLASS, to: 'a b' }])],
  ['that is no list', teach('old')],
  ['that holds a typed value', teach([{ ...CLASS, to: '‹1›' }])],
  ['to a token that has left too', teach([CLASS, { of: 'class', from: 'new', to: 'newer' }])],
  ['that merges two tokens', teach([CLASS, { ...CLASS, from: 'other' }])],
])('a rename %s is not carried', ([, taught]) => expectCarried(unreached(click("'.old'")), undefined, taught));

test('two findings that disagree about a token cancel it, and no other', () =>
  expectCarried(
    { [SPEC]: spec('', TEACHER, click("'#a'")), ...unreached(click("'.old'") + click("'#«was¦is»'")) },
    () => teach([{ ...CLASS, to: 'other' }], { confirmed: false }),
  ));

test('a carried edit is in no patch, and apply only lists it', async () => {
  const { project, plan } = await expectCarried(unreached(click("'.«old¦new»'")));
  const [{ id }] = plan.carried;
  expect(plan.carried).toMatchObject([
    { file: OTHER, line: 4, renames: [CLASS], testLine: 3, testFiles: [OTHER], steps: [{ line: 4, role: 'needs' }] },
  ]);
  expect(toPatch(plan, project.root)).not.toContain(OTHER);
  const apply = (options) => applyFixes({ root: project.root, reportDir: project.reportDir, ...options });
  expect(await apply({ suggestions: true })).toMatchObject({ applied: [{ file: SPEC }], carried: [{ id }] });
  await expect(apply({ only: [id] })).rejects.toThrow(
    `${id} is a rename that no test has proven. Take it with verify.`,
  );
  expect(project.read(OTHER)).toContain("'.old'");
});

test('a helper that six hundred steps reach through a fixture is searched to the last', () => {
  const steps = Array.from({ length: 600 }, (_, index) => `await form.press('.${index ? `a${index}` : '«old¦new»'}');`);
  return expectCarried({
    [OTHER]: `import { test } from './fixtures';\ntest('t', async ({ form }) => {\n${steps.reverse().join('\n')}\n});`,
    'fixtures.ts': `import { test as base } from 'playwright-heal';
class Form { constructor(private page) {} press(selector) { return this.page.locator(selector).click(); } }
export const test = base.extend({ form: ({ page }, use) => use(new Form(page)) });`,
  });
});

test('verify tries no carried edit in a file that has changed, and says so', async () => {
  const { project } = await expectCarried(unreached(click("'.«old¦new»'")));
  project.write({ [OTHER]: '// Edited' });
  const { carried } = await verifyFixes({ root: project.root, reportDir: project.reportDir, only: [OTHER] });
  const reason = `${OTHER} has changed since the run. Run the tests again.`;
  expect([carried, project.read(OTHER)]).toMatchObject([{ proven: [], unproven: [{ reason }] }, '// Edited']);
});
