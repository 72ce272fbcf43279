import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from './harness/fixtures.js';
import { innerEnv } from './harness/inner-env.js';

const BDDGEN = fileURLToPath(new URL('../node_modules/playwright-bdd/dist/cli/index.js', import.meta.url));

/** `«a¦b»` is `a` before the release and `b` after it. */
const sideOf = (text, side) => text.replace(/«(.*?)¦(.*?)»/gs, `$${side}`);

const PAGE = `<h1>Harbour</h1><label>Vessel <input id="«vessel¦ship»" is="vessel"></label>
  <button id="«moor¦berth»" is="moor">Moor here</button> <button id="«fuel¦refuel»" is="fuel">Take fuel</button>
  <button id="«tips¦hints»" is="tips">Show tips</button> <p><button class="«tool¦aid»" is="crane">Crane</button></p>`;

const SOURCES = {
  'harbour.feature': `Feature: Harbour
  Scenario: arriving
    Given the harbour
    When I enter "Kestrel"
    And I moor
    And I take fuel
    And I look for tips
    And I ask for the "Crane"
`,
  'steps/fixtures.ts': `import { test as base } from 'playwright-bdd';
import { Quay } from './quay';
export const test = base.extend({
  quay: ({ page }, use) => use(new Quay(page)),
  world: ({ page }, use) => use({ page }),
});
`,
  'steps/plain.ts': `import { createBdd } from 'playwright-bdd';
import { test } from './fixtures';
const { Given, When } = createBdd(test);
Given('the harbour', ({ page }) => page.goto('/'));
When('I enter {string}', async ({ page }, name) => { await page.locator('#«vessel¦ship»').fill(name); });
When('I look for tips', async ({ page }) => { await page.locator('#tips').click({ timeout: 500 }).catch(() => {}); });
When('I ask for the {string}', async ({ page }, name) => { await page.locator(\`.«tool¦aid»:has-text("\${name}")\`).click(); });
`,
  'steps/quay.ts': `import { Fixture, When } from 'playwright-bdd/decorators';
export @Fixture('quay') class Quay {
  constructor(page) { this.button = page.locator('#«moor¦berth»'); }
  @When('I moor') async moor() { await this.button.click(); }
}
`,
  'steps/cucumber.ts': `import { createBdd } from 'playwright-bdd';
import { test } from './fixtures';
const { When } = createBdd(test, { worldFixture: 'world' });
When('I take fuel', async function () { await this.page.title(); await this.page.click('#«fuel¦refuel»'); });
`,
};

test('a playwright-bdd project is set up by init, healed, and patched where its steps are defined', {
  tag: '@long',
}, async ({ project, site }) => {
  project.configure({ reporter: 'list', use: { actionTimeout: 2000 } });
  const settings = project.read('playwright.config.ts').replace('export default', 'const settings =');
  project.write({
    ...Object.fromEntries(Object.entries(SOURCES).map(([file, text]) => [file, sideOf(text, 1)])),
    'playwright.config.ts': `import { defineBddConfig } from 'playwright-bdd';\n${settings}
export default { ...settings, testDir: defineBddConfig({ features: '*.feature', steps: 'steps/*.ts' }) };`,
  });
  execFileSync(process.execPath, [BDDGEN], { cwd: project.folder, env: innerEnv });
  const examine = async () => JSON.parse((await project.cli(['doctor', '--json'])).stdout).at(-1);
  expect(await examine()).toMatchObject({
    status: 'problem',
    message: expect.stringContaining('missing from 1 of 1 test'),
  });
  expect((await project.cli(['init'])).code).toBe(0);
  execFileSync(process.execPath, [BDDGEN], { cwd: project.folder, env: innerEnv });
  expect(await examine()).toMatchObject({
    status: 'ok',
    message: expect.stringContaining('page.goto was intercepted'),
  });
  project.commit();
  site.pages['/'] = sideOf(PAGE, 1);
  const green = await project.run();
  expect(green.code, green.output).toBe(0);

  site.pages['/'] = sideOf(PAGE, 2);
  site.touches = [];
  const changed = await project.run();
  expect(changed.code, changed.output).toBe(0);
  expect(site.touched()).toEqual(['vessel', 'moor', 'fuel', 'crane']);
  const frames = project.findings().flatMap(({ finding }) => finding.stack.map(({ file }) => file));
  expect(frames).toEqual(['steps/plain.ts', 'steps/quay.ts', 'steps/cucumber.ts', 'steps/plain.ts']);

  project.git('apply', 'heal-report/heal.patch');
  expect(project.git('diff', '--name-only')).toBe('steps/cucumber.ts\nsteps/plain.ts\nsteps/quay.ts\n');
  for (const [file, text] of Object.entries(SOURCES)) expect(project.read(file)).toBe(sideOf(text, 2));
});
