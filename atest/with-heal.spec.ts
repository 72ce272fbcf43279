import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { booking } from './cases/parts.js';
import { launchOptions } from './harness/browser.js';
import { expect, test } from './harness/fixtures.js';

const renamed = booking.replace('id="book"', 'id="reserve"');
const BOOKS = "async ({ page }) => { await page.goto('/'); await page.locator('#book').click(); }";

function configure(project, { use, ...rest } = {}, options = {}) {
  project.configure({
    reporter: [['list'], ['json', { outputFile: 'results.json' }]],
    use: { actionTimeout: 2000, ...use },
    ...rest,
  });
  const config = project.read('playwright.config.ts').replace(/export default (.*);/s, '$1');
  project.write({
    'playwright.config.ts': `import { withHeal } from 'playwright-heal/config';
export default withHeal(${config}, ${JSON.stringify(options)});`,
  });
}

async function recordThenRename(project, site) {
  project.commit();
  site.pages['/'] = booking;
  const green = await project.run();
  expect(green.code, green.output).toBe(0);
  site.pages['/'] = renamed;
  site.touches = [];
}

test("stock tests, a team's fixtures, CommonJS and the import all heal, each once", async ({ project, site }) => {
  configure(project, {}, { reportDir: 'out' });
  project.write({
    // The config loads the fixtures before withHeal is called.
    'playwright.config.ts': `import './fixtures';\n${project.read('playwright.config.ts')}`,
    'fixtures.ts': `import { test as base } from '@playwright/test';
      export const test = base.extend({ booked: [async ({ page }, use) => { await (${BOOKS})({ page }); await use(); }, { auto: true }] });`,
    'own.spec.ts': "import { test } from './fixtures';\ntest('own', () => {});",
    'common.spec.cjs': `const { test } = require('@playwright/test');\ntest('common', ${BOOKS});`,
    'module.spec.mjs': `import { test } from '@playwright/test';
      test.describe(() => {
        test.beforeAll(async ({ browser }) => (${BOOKS})({ page: await browser.newPage() }));
        test('hook', () => {});
      });
      test.describe(() => {
        test.use({ heal: { mode: 'off' } });
        test('opted out', ${BOOKS});
      });`,
  });
  project.spec(`test('imported', ${BOOKS});`);
  await recordThenRename(project, site);
  const { tests, output } = await project.run();
  expect(
    Object.entries(tests)
      .map(([title, { passed, healed }]) => `${title} ${passed} ${healed.length}`)
      .sort(),
  ).toEqual(['common true 1', 'hook true 1', 'imported true 1', 'opted out false 0', 'own true 1']);
  expect([site.touched(), output.match(/playwright-heal: 4 healed/g)]).toEqual([
    Array(4).fill('book'),
    [expect.any(String)],
  ]);
  expect(JSON.parse(project.read('out/summary.json'))).toMatchObject({ degraded: [], fixes: { total: 4 } });
});

test('shards of a CommonJS config merge into one report', { tag: '@long' }, async ({ project, site }) => {
  const config = { fullyParallel: true, workers: 1, use: { baseURL: site.url, launchOptions, actionTimeout: 2000 } };
  project.git('clean', '--force', 'playwright.config.ts');
  project.write({
    'playwright.config.js': `const { withHeal } = require('playwright-heal/config');\nmodule.exports = withHeal(${JSON.stringify(config)});`,
    'a.spec.js': `const { test } = require('@playwright/test');\ntest('a', ${BOOKS});\ntest('b', ${BOOKS});`,
  });
  await recordThenRename(project, site);
  for (const shard of [1, 2]) {
    const env = { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip` };
    expect((await project.run({ args: [`--shard=${shard}/2`, '--reporter=blob'], env })).code).toBe(0);
  }
  await project.playwright(['merge-reports', '--config', 'playwright.config.js', 'blobs']).done;
  expect(project.summary()).toMatchObject({ tests: { total: 2, healed: 2 }, fixes: { total: 2 }, degraded: [] });
});

test('UI mode heals, and each of its runs starts with a closed circuit breaker', { tag: '@long' }, async ({
  project,
  site,
  page,
}) => {
  configure(project, { use: { actionTimeout: 1000 } }, { breaker: 1, stepBudget: 1500, pictures: 'off' });
  project.write({ 'a.spec.ts': `import { test } from '@playwright/test';\ntest('books', ${BOOKS});` });
  await recordThenRename(project, site);
  // With this variable, Playwright opens no browser of its own on the address.
  const { child, done } = project.playwright(['test', '--ui-host=127.0.0.1', '--ui-port=0'], {
    env: { PWTEST_UNDER_TEST: '1' },
  });
  try {
    const [line] = await once(child.stdout, 'data');
    await page.goto(/http:\S+/.exec(line)[0]);
    await expect(page.getByRole('treeitem', { name: 'a.spec.ts' }).first()).toBeVisible({ timeout: 30_000 });
    const runAll = async () => {
      const last = project.summary().runId;
      await page.getByRole('button', { name: /^Run all/ }).click();
      const runId = () => project.has('heal-report/summary.json') && project.summary().runId;
      await expect.poll(() => [last, false].includes(runId()), { timeout: 30_000 }).toBe(false);
      return project.summary().findings.map(({ outcome, reasonKey }) => reasonKey ?? outcome);
    };
    expect(await runAll()).toEqual(['healed']);
    site.pages['/'] = '<script>fetch("/api?ms=60000")</script>';
    expect([await runAll(), await runAll()]).toEqual([['unfinished'], ['unfinished']]);
  } finally {
    child.kill('SIGINT');
    await done;
  }
});

test('with reuseContext, each test of a worker heals, and a refusal stays one', { tag: '@long' }, async ({
  project,
  site,
}) => {
  configure(project, { use: { reuseContext: true } });
  const lost = BOOKS.replace('#book', '#back');
  project.write({
    'a.spec.ts': `import { test } from '@playwright/test';\ntest('a', ${BOOKS});\ntest('b', ${BOOKS});\ntest('c', ${lost});`,
  });
  await recordThenRename(project, site);
  site.pages['/'] = `${renamed}<script>back.remove()</script>`;
  await project.run();
  expect(project.summary()).toMatchObject({ tests: { healed: 2, failed: 1 }, refused: 1, degraded: [] });
  expect(site.touched()).toEqual(['book', 'book']);
});

test('a remote browser records, heals and takes pictures', { tag: '@long' }, async ({ project, site }) => {
  const server = await chromium.launchServer({ ...launchOptions, host: '127.0.0.1' });
  try {
    configure(project, {
      use: { connectOptions: { wsEndpoint: server.wsEndpoint() }, launchOptions: { executablePath: 'none' } },
    });
    project.write({ 'a.spec.ts': `import { test } from '@playwright/test';\ntest('a', ${BOOKS});` });
    await recordThenRename(project, site);
    await project.run();
  } finally {
    await server.close();
  }
  expect(project.summary()).toMatchObject({ tests: { healed: 1 }, fixes: { total: 1 }, degraded: [] });
  expect([site.touched(), project.findings()[0].finding.picture.closeUp.type]).toEqual([['book'], 'image/jpeg']);
});
