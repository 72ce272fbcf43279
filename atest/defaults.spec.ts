import { readFileSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { heal } from '../test/reporter/samples.js';
import { booking } from './cases/parts.js';
import { launchOptions } from './harness/browser.js';
import { expect, test } from './harness/fixtures.js';
import { script } from './reporter/scripted.js';

const PULL_REQUEST = { GITHUB_ACTIONS: 'true', GITHUB_EVENT_NAME: 'pull_request' };
const clicks = (selector) => `async ({ page }) => { await page.goto('/'); await page.locator('${selector}').click(); }`;

function recordedIn(file) {
  const database = new Sqlite(file, { readonly: true });
  const selectors = database.prepare("SELECT selector FROM records WHERE selector != ''").pluck().all();
  database.close();
  return selectors;
}

for (const [setup, from, toConfig] of [
  [
    'the import',
    'playwright-heal',
    (config) => `export default { ...${config}, reporter: 'playwright-heal/reporter' };`,
  ],
  [
    'withHeal on a promise',
    '@playwright/test',
    (config) =>
      `import { withHeal } from 'playwright-heal/config';\nexport default withHeal(Promise.resolve(${config}));`,
  ],
]) {
  test(`with ${setup}, a project, a file and a group keep the options around them`, async ({ project, site }) => {
    site.pages['/'] = booking;
    const config = {
      use: { baseURL: site.url, launchOptions, heal: { reportDir: 'out', memoryFile: 'state/memory', maxHeals: 1 } },
      projects: [{ use: { heal: { mode: 'observe' } } }],
    };
    project.write({
      'package.json': JSON.stringify({ type: from === 'playwright-heal' ? 'module' : 'commonjs' }),
      'playwright.config.ts': toConfig(JSON.stringify(config)),
      'a.spec.ts': `import { test as base, expect } from '${from}';
        const test = base.extend({});
        test.use({ heal: { pictures: 'off' } });
        test('writes', ${clicks('#book')});
        test.describe(() => {
          test.describe(() => {
            test.use({ heal: { maxHeals: 3 } });
            test('only reads', ${clicks('#back')});
            test('shows', ({ heal }) => expect(heal).toEqual({ pictures: 'off', memory: 'read-only', maxHeals: 3 }));
          });
          base.use({ heal: { memory: 'read-only', maxHeals: 2 } });
        });
        test('observes', async ({ page }) => {
          await page.goto('/');
          await page.getByRole('button', { name: 'book now', exact: true }).click({ timeout: 1500 });
        });`,
    });
    const { output } = await project.run();
    const summary = JSON.parse(project.read('out/summary.json'));
    expect(summary, output).toMatchObject({
      mode: 'observe',
      tests: { passed: 3, failed: 1, healed: 0 },
      findings: [{ replacement: expect.stringContaining('Book now') }],
      degraded: [],
    });
    expect([recordedIn(project.path('state/memory')), project.has('.heal')]).toEqual([['#book'], false]);
  });
}

test("a pull request obeys the team's decisions with a memory that knows none, and leaves it as it is", {
  tag: '@long',
}, async ({ project, site }) => {
  const config = { workers: 1, use: { baseURL: site.url, launchOptions, actionTimeout: 2000 } };
  project.write({
    'playwright.config.ts': `import { withHeal } from 'playwright-heal/config';
      const config = ${JSON.stringify(config)};
      export default withHeal(config, { pictures: 'off' });
      config.reporter = [['json', { outputFile: 'results.json' }], ['playwright-heal/reporter', { gate: { maxHeals: 0 } }]];`,
    'a.spec.ts': `import { test } from '@playwright/test';
      test('books', ${clicks('#book')});
      test('prints', async ({ page }) => {
        await page.goto('/');
        await page.locator('#guest').fill('Ada Byron');
        await page.locator('#main').click();
      });`,
  });
  project.commit();
  const memory = () => readFileSync(project.path('.heal/memory.sqlite'));
  const idOf = (outcome) => project.summary().findings.find((finding) => finding.outcome === outcome).id;

  await test.step('a run with --reporter remembers, reports and keeps the gate', async () => {
    site.pages['/'] = `${booking}<h2>Log of Ada Byron</h2><button id="main">Print</button><button>Share</button>`;
    expect((await project.run({ args: ['--reporter', 'line'] })).code).toBe(0);
    site.pages['/'] =
      `${booking.replace('id="book"', 'id="reserve"')}<h2>Log of Ada Byron</h2><button>Print</button><button id="main">Share</button>`;
    const { code, stdout, stderr } = await project.run({ args: ['--reporter=json'], env: { GITHUB_ACTIONS: 'true' } });
    expect([code, JSON.parse(stdout).stats.expected, stderr.match(/the gate failed/g)?.length]).toEqual([1, 2, 1]);
    expect(stderr).not.toContain('its reporter is not in this run');
  });

  const ofCi = memory();
  rmSync(project.path('.heal'), { recursive: true });
  expect((await project.cli(['forget', idOf('healed')])).code).toBe(0);
  expect((await project.cli(['accept', idOf('warning')])).code).toBe(0);
  expect(project.read('heal-decisions.jsonl').match(/Log of [^\\]*/g)).toEqual(['Log of ‹…›', 'Log of ‹…›']);
  project.write({ '.heal/memory.sqlite': ofCi });
  site.touches = [];
  const { tests } = await project.run({ env: PULL_REQUEST });
  expect(tests).toMatchObject({
    books: { passed: false, diagnoses: [expect.stringContaining('dropped with the command forget')] },
    prints: { passed: true, warnings: [] },
  });
  expect([site.touched(), memory().equals(ofCi)]).toEqual([['guest', 'button'], true]);

  await test.step('decisions that cannot be read allow no heal, and read-write still writes', async () => {
    project.write({ 'heal-decisions.jsonl': '<<<<<<< HEAD\n' });
    const env = { ...PULL_REQUEST, HEAL_MEMORY: 'read-write' };
    expect((await project.run({ args: ['-g', 'books'], env })).tests.books.passed).toBe(false);
    expect(project.summary().degraded).toMatchObject([
      { reason: expect.stringMatching(/^heal-decisions.*merge conflict/) },
    ]);
    expect(memory().equals(ofCi)).toBe(false);
  });
});

test('only the merge writes the memory of shards, and not for a merge queue', async ({ project }) => {
  project.configure({ reporter: [['blob', { outputDir: 'blobs' }], ['playwright-heal/reporter']] });
  script(project, { saves: { events: [heal()] } }, { memory: 'auto' });
  const merge = (env) => project.playwright(['merge-reports', '--reporter=playwright-heal/reporter', 'blobs'], { env });
  await project.run({ args: ['--shard=1/1'] });
  await merge({ GITHUB_EVENT_NAME: 'merge_group' }).done;
  expect([project.summary().tests.healed, project.has('.heal/memory.sqlite')]).toEqual([1, false]);
  await merge({}).done;
  expect(project.has('.heal/memory.sqlite')).toBe(true);
});

test('a merge request under Selenium reports, and writes no memory', async ({ selenium, site }) => {
  site.pages['/'] = booking;
  selenium.suite("it('books', async () => { await open('/'); await driver.findElement(By.id('book')).click(); });");
  await selenium.run({ env: { GITLAB_CI: 'true', CI_MERGE_REQUEST_ID: '7' } });
  expect([selenium.summary().tests.passed, selenium.has('.heal/memory.sqlite')]).toEqual([1, false]);
});
