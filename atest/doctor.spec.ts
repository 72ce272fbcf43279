import { launchOptions } from './harness/browser.js';
import { expect, test } from './harness/fixtures.js';
import { ModelServer, picksText } from './harness/model-server.js';

const statuses = ({ stdout }) => JSON.parse(stdout).map(({ name, status }) => `${name} ${status}`);

test("passes a sound project, probes the config's own model object, and starts none of its reporters", async ({
  project,
}) => {
  const server = await new ModelServer().start();
  server.answer = picksText('Log in');
  project.write({
    'package.json': '{ "type": "module" }',
    'playwright.config.ts': `import { createOpenAI } from '@ai-sdk/openai';
      const model = createOpenAI({ baseURL: process.env.HEAL_BASE_URL, apiKey: 'ours' }).chat('own');
      export default {
        reporter: [['json', { outputFile: 'results.json' }], ['playwright-heal/reporter']],
        use: { launchOptions: ${JSON.stringify(launchOptions)}, heal: { model } },
        projects: [{ name: 'one' }, { name: 'two' }],
      };`,
  });
  const result = await project.cli(['doctor', '--json'], { env: { HEAL_BASE_URL: server.url } });
  server.stop();
  expect(statuses(result)).toEqual([
    ...['playwright ok', 'reporter ok', 'browser ok', 'settings ok', 'memory warning', 'git ok'],
    ...['locator ok', 'triage ok', 'root-cause ok', 'tests warning'],
  ]);
  expect(result.code).toBe(0);
  expect(['results.json', 'heal-report', '.heal/memory.sqlite'].filter(project.has)).toEqual([]);
});

test('says what to do about each problem', async ({ project }) => {
  project.configure({
    reporter: 'list',
    use: { launchOptions: { executablePath: project.path('no-browser') } },
    projects: [
      { name: 'typo', use: { heal: { erly: true } } },
      { name: 'bad', use: { heal: { mode: 'of' } } },
    ],
  });
  const { code, stdout } = await project.cli(['doctor']);
  expect(stdout).toMatch(/problem +reporter +The config has no .*\n +→ Run "npx --no playwright-heal init"/);
  expect(stdout).toMatch(/problem +browser +chromium does not start: .*\n +→ Remove executablePath and run /);
  expect(stdout).toContain('The option heal.erly does not exist, and is ignored. Did you mean heal.early?');
  expect(stdout).toContain("The option heal.mode is 'of', but it must be one of on, observe, off.");
  expect(code).toBe(1);
});

test('a config that does not load is a problem, and the other checks still run', async ({ project }) => {
  project.write({ 'playwright.config.ts': "throw new Error('STAGE is not set');" });
  const result = await project.cli(['doctor', '--json']);
  expect(JSON.parse(result.stdout)[1]).toMatchObject({
    status: 'problem',
    message: 'Playwright could not load playwright.config.ts: Error: STAGE is not set',
  });
  expect(statuses(result)).toContain('model ok');
  expect(result.code).toBe(1);
});

test('a step of a real test is intercepted and never made, and the last run is left as it was', async ({
  project,
  site,
}) => {
  let visits = 0;
  site.pages['/'] = (_, response) => response.end(String(++visits));
  project.write({ 'test-results/kept.txt': '' });
  project.spec("test('adds', () => expect(1 + 1).toBe(2));", 'a.spec.ts');
  project.spec("test.skip('old', () => {});\ntest('opens', ({ page }) => page.goto('/'));", 'b.spec.ts');
  const lastCheck = async (...flags) => JSON.parse((await project.cli(['doctor', '--json', ...flags])).stdout).at(-1);
  expect(await lastCheck()).toEqual({
    name: 'tests',
    status: 'ok',
    message: 'page.goto was intercepted in the test at b.spec.ts:3.',
  });
  expect([visits, ['test-results/kept.txt', 'heal-report', '.heal'].filter(project.has)]).toEqual([
    0,
    ['test-results/kept.txt'],
  ]);

  project.write({ 'c.spec.ts': "import { test } from '@playwright/test';\ntest('stock', () => {});" });
  expect(await lastCheck('--no-run')).toMatchObject({
    status: 'warning',
    message: 'The fixture is missing from 1 of 4 tests, as in c.spec.ts, so nothing heals there.',
  });
});
