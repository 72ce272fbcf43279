import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { heal, refusal, warning } from '../../test/reporter/samples.js';
import { expect, test } from '../harness/fixtures.js';
import { script } from './scripted.js';

const axe = createRequire(import.meta.url)('axe-core');
const urlOf = (project) => pathToFileURL(project.path('heal-report/index.html')).href;

async function violations(page) {
  await page.evaluate(axe.source);
  const result = await page.evaluate('axe.run()');
  return result.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** Builds the report from a log with these findings, each in a test of its own. */
async function reportOf(project, findings) {
  const time = '2030-01-01T00:00:00.000Z';
  const log = [
    { type: 'run', version: 1, runId: 'r', startedAt: time, mode: 'on' },
    ...findings.map(({ finding }, index) => ({
      type: 'finding',
      id: `f${index}`,
      test: { id: `t${index}`, title: `test ${index}.`, file: 'a.spec.ts', line: index + 1, project: '' },
      retry: 0,
      attempt: finding.outcome === 'refused' ? 'failed' : 'passed',
      finding,
    })),
    {
      type: 'end',
      status: 'passed',
      commit: null,
      failedTests: [],
      tests: { total: 1, passed: 1, healed: 0, failed: 0 },
    },
  ];
  mkdirSync(project.path('heal-report'), { recursive: true });
  writeFileSync(project.path('heal-report/events.jsonl'), log.map((entry) => JSON.stringify(entry)).join('\n'));
  expect((await project.cli(['report', '--report-dir', 'heal-report'])).code).toBe(0);
  return urlOf(project);
}

test('a reviewer can judge, filter, copy and use the keyboard, offline and in both themes', async ({
  page,
  project,
  context,
}) => {
  await page.setContent('<button>Save order</button>');
  const picture = { type: 'image/png', base64: (await page.getByRole('button').screenshot()).toString('base64') };
  const cause = { summary: 'The cart has lost a button', evidence: ['It was there on the green run'] };
  script(project, {
    saves: { events: [heal({ picture }), warning({ selector: '#total' })] },
    removes: { events: [refusal({ cause })], last: 'throw new Error();' },
  });
  await project.run();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(urlOf(project));

  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Refused', 'Warnings', 'Healed']);
  await expect(page.getByRole('heading', { name: 'The cart has lost a button' })).toBeVisible();
  const healed = page.getByRole('article').last();
  await expect(healed.locator('ins')).toHaveText(['-order']);
  for (const text of [
    'confirmed',
    'button "Save"',
    'button "Cancel"',
    'same role',
    "locator('#save-order').click()",
    /local to|reached by/,
  ]) {
    await expect(healed).toContainText(text);
  }
  await healed.scrollIntoViewIfNeeded();
  await expect.poll(() => healed.getByRole('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(page.getByRole('img', { name: 'Findings in each run, oldest first: 3' })).toBeVisible();

  expect(await violations(page)).toEqual([]);
  await page.getByRole('button', { name: 'Dark theme' }).click();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(await violations(page)).toEqual([]);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Copy patch' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(project.read('heal-report/heal.patch'));

  for (const key of 'jjjk') await page.keyboard.press(key);
  await expect(page.getByRole('article').nth(1)).toBeFocused();
  await page.keyboard.type('/LOST button');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Refused']);
  await page.getByLabel('Outcome').selectOption('healed');
  await expect(page.getByRole('status')).toHaveText('No finding matches.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Healed']);
  expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([urlOf(project)]);
});

test('hostile text stays text, 1,000 findings can be searched, and none is an empty state', async ({
  page,
  project,
}) => {
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  const text = `</script><!--<script><img src=x onerror="console.log('ran')"><b id=planted>$& \u2028`;
  const comparison = {
    recorded: text,
    found: text,
    evidence: [text],
    runnerUp: { element: text, score: 0, rejected: text },
  };
  const cause = { key: text, summary: text, evidence: [text], modelNote: text };
  await page.goto(
    await reportOf(project, [
      heal({ selector: text, reason: text, page: text, comparison }),
      refusal({ cause, reason: 'x'.repeat(3000) }),
    ]),
  );
  await expect(page.getByRole('article').last()).toContainText(`Runner-up${text}`);
  await expect(page.locator('#planted, img')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);

  const many = Array.from({ length: 1000 }, (_, index) => (index % 4 ? heal : refusal)({ selector: `#item-${index}` }));
  await page.goto(await reportOf(project, many));
  await expect(page.locator('article')).toHaveCount(1000);
  await page.getByLabel('Search').fill('test 777.');
  await expect(page.locator('article:not([hidden])')).toContainText(['#item-777']);
  await expect(page.locator('[role=status]')).toContainText('1 of 1000');

  await page.goto(await reportOf(project, []));
  await expect(page.getByRole('heading', { name: 'Nothing to review' })).toBeVisible();
  expect([await violations(page), problems]).toEqual([[], []]);
});
