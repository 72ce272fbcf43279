import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { LOG_VERSION } from '../../src/reporter/log-entry.js';
import { markVerified } from '../../src/reporter/write-report.js';
import { heal, refusal, uses, warning } from './samples.js';
import { test } from './workspace.js';

const FILES = ['summary.json', 'fixes.json', 'heal.patch', 'index.html'].map((name) => `heal-report/${name}`);
const json = async (space, ...args) => JSON.parse((await space.cli(...args, '--json')).output);

test('gate allows no heal unless told to, and says how', async ({ space }) => {
  await space.run([{ events: [uses('#save')] }]);
  expect((await space.cli('gate')).code).toBe(0);
  const { summary } = await space.run([{ events: [heal()] }]);
  expect(await space.cli('gate')).toEqual({
    code: 1,
    output: `OVER  Heals: 1, and the limit is 0. To change it, set --max-heals.
        ${summary.findings[0].id}  pages/cart.ts:4  locator('#save')
The gate failed.`,
  });
  expect((await space.cli('gate', '--max-heals', '1')).code).toBe(0);
});

test('each limit has its own figure, and a remembered heal of the model is still the model’s', async ({ space }) => {
  const byModel = heal({ by: 'model', remember: { ...heal().finding.remember, by: 'model' } });
  await space.run([{ events: [byModel] }]);
  await space.run([{ events: [uses('#other')], title: 'filtered out the heal' }], {
    options: { _commandHash: 'grep' },
  });
  await space.run([
    {
      events: [
        heal({ by: 'memory' }),
        heal({ selector: '#b', chain: [] }),
        heal({ selector: '#c', chain: [] }),
        warning({ selector: '#w' }),
      ],
    },
  ]);
  const flags = ['heals', 'unverified', 'model-heals', 'warnings', 'unpatched-runs'].map((name) => `--max-${name}=1`);
  const figures = async () =>
    (await json(space, 'gate', ...flags)).checks.map(({ figure, passed }) => [figure, passed]);
  expect(await figures()).toEqual([
    [3, false],
    [3, false],
    [1, true],
    [1, true],
    [2, false],
  ]);

  const { fixes } = JSON.parse(space.read('heal-report/fixes.json'));
  await markVerified(space.path('heal-report'), [fixes[0].id]);
  expect((await figures())[1]).toEqual([2, false]);
  expect(space.read('heal-report/index.html')).toContain('"state":"verified"');
});

test('gate takes no summary that it cannot trust', async ({ space }) => {
  await expect(space.cli('gate')).rejects.toThrow(/there is no .*summary.json/);
  await space.run([{ events: [] }], { status: 'interrupted' });
  await expect(space.cli('gate')).rejects.toThrow(/was interrupted/);
  const { summary } = await space.run([{ events: [] }]);
  space.commit('Later');
  await expect(space.cli('gate')).rejects.toThrow(`is from commit ${summary.commit.slice(0, 7)}`);
  expect((await space.cli('gate', '--commit', summary.commit.slice(0, 7))).code).toBe(0);
  await expect(space.cli('gate', '--max-heals=few')).rejects.toThrow(
    '--max-heals is "few", but it must be a whole number',
  );
  for (const [content, message] of [
    ['{"ver', /not JSON/],
    ['null', /unreadable/],
    ['{"version":1}', /runId is missing/],
    ['{"version":2}', /has format 2/],
  ]) {
    space.write({ 'heal-report/summary.json': content });
    await expect(space.cli('gate')).rejects.toThrow(message);
  }
});

test('the reporter takes the same limits, and a misspelt one does not pass', async ({ space }) => {
  const runWith = (gate) => space.run([{ events: [heal()] }], { options: { gate } });
  expect((await runWith({ maxHeals: 1 })).result).toBeUndefined();
  const over = await runWith({ maxHeals: 0 });
  expect(over.result).toEqual({ status: 'failed' });
  expect(over.output).toContain("Heals: 1, and the limit is 0. To change it, set the reporter's option gate.maxHeals.");
  expect(await runWith({ maxHeal: 1 })).toMatchObject({
    result: { status: 'failed' },
    output: expect.stringContaining('gate.maxHeal does not exist'),
  });
});

test('on GitHub Actions findings are annotated and summed up, as text', async ({ space }) => {
  vi.stubEnv('GITHUB_ACTIONS', 'true');
  vi.stubEnv('GITHUB_STEP_SUMMARY', space.path('job.md'));
  const reason = '100%\n::add-mask::x <img src=x> @everyone';
  const { output } = await space.run([
    { events: [heal()] },
    { title: 'b', status: 'failed', events: [refusal({ reason })] },
  ]);
  expect(output.match(/^\s*::.*/gm)).toEqual([
    "::error file=pages/cart.ts,line=4,col=22,title=playwright-heal%3A refused (locator-drift)::locator('#remove')%0A100%25 ::add-mask::x <img src=x> @everyone",
    "::notice file=pages/cart.ts,line=4,col=22,title=playwright-heal%3A healed (locator-drift)::locator('#save') → locator('#save-order')%0A#save is now #save-order",
  ]);
  expect((await space.cli('gate')).output).toContain('::error title=playwright-heal gate::OVER  Heals: 1');
  const job = space.read('job.md');
  expect(job).toMatch(/### playwright-heal: 1 healed, 1 refused[\s\S]*```diff\ndiff --git[\s\S]*The gate failed/);
  expect(job).not.toMatch(/<img|@everyone/);
});

test('triage lists every failed test, by cause', async ({ space }) => {
  const cause = { summary: 'The API is down', evidence: ['GET /api answered 500'] };
  const { summary } = await space.run([
    { title: 'removes', status: 'failed', events: [refusal({ cause })] },
    { title: 'adds up', status: 'failed', events: [] },
  ]);
  expect(await space.cli('triage')).toEqual({
    code: 1,
    output: `2 of 2 tests failed.

1. The API is down (1 test)
   - GET /api answered 500
   ${summary.findings[0].id}  pages/cart.ts:4  locator('#remove')
     locator-drift: Nothing on the page is like #remove.
     in a.spec.ts:2 › removes

Failed with no diagnosis; see the test runner's own errors:
   in a.spec.ts:2 › adds up`,
  });
  expect((await json(space, 'triage')).causes[0].findings).toEqual(summary.findings);
});

test('report rebuilds every file from the log alone', async ({ space }) => {
  await space.run([
    { events: [heal(), warning({ selector: '#w' })] },
    { title: 'b', status: 'failed', events: [refusal()] },
  ]);
  const before = FILES.map(space.read);
  for (const file of [...FILES, '.heal', 'pages']) rmSync(space.path(file), { recursive: true });
  expect((await space.cli('report')).output).toMatch(/Report: file:.*index.html$/);
  expect(FILES.map(space.read)).toEqual(before);
});

test('a truncated log gives a report of an interrupted run, and a newer one is refused', async ({ space }) => {
  await space.run([{ events: [heal(), heal({ selector: '#b' })] }]);
  const [start, first, second] = space.read('heal-report/events.jsonl').split('\n');
  space.write({ 'heal-report/events.jsonl': `${start}\n${first}\n${second.slice(0, 50)}` });
  expect(await json(space, 'report')).toMatchObject({ status: 'interrupted', healed: 1, degraded: [{ part: 'log' }] });
  space.write({ 'heal-report/events.jsonl': '{"type":"run","version":99}\n' });
  await expect(space.cli('report')).rejects.toThrow(/has format 99/);
});

test.for(Array.from({ length: LOG_VERSION }, (_, index) => index + 1))(
  'a stored log of format %i opens',
  async (format, { space }) => {
    mkdirSync(space.path('heal-report'));
    copyFileSync(new URL(`../stored/events-${format}.jsonl`, import.meta.url), space.path('heal-report/events.jsonl'));
    expect(await json(space, 'report')).toMatchObject({
      status: 'failed',
      healed: 1,
      refused: 1,
      warnings: 1,
      fixes: { total: 1 },
      degraded: [],
    });
    space.git('apply', 'heal-report/heal.patch');
  },
);

test('history follows a locator from healthy through trouble and back', async ({ space }) => {
  const healthAfter = async (attempt) => {
    await space.run([attempt]);
    return (await json(space, 'history')).locators.map(({ locator, health }) => `${locator} ${health}`);
  };
  expect((await space.cli('history')).output).toMatch(/no history/);
  expect(await healthAfter({ events: [uses('#save')] })).toEqual(["locator('#save') healthy"]);
  for (const _ of [1, 2, 3]) expect(await healthAfter({ events: [heal()] })).toEqual(["locator('#save') degraded"]);
  expect(
    (await space.cli('history')).output.replace(/[0-9a-f]{10}/g, 'ID'),
  ).toBe(`Locators: 0 failing, 1 degraded, 0 healthy
  degraded  ID  healed for 3 runs  pages/cart.ts:4  locator('#save')

Repeat offenders
  ID  healed in 3 runs  pages/cart.ts:4  locator('#save')

Remedies
  relocate  100%  worked in 3 of 3 tries`);
  expect(await healthAfter({ events: [refusal({ selector: '#save' })], status: 'failed' })).toEqual([
    "locator('#save') failing",
  ]);
  expect(await healthAfter({ events: [uses('#save-order')] })).toEqual(["locator('#save-order') healthy"]);
  expect((await json(space, 'history', 'nothing like it')).locators).toEqual([]);
});

test('a carried rename is listed by the run and by apply, until its heal is forgotten', async ({ space }) => {
  space.write({ 'a.spec.ts': "test('later', ({ page }) => page.click('#save b'));\n" });
  const renames = [{ of: 'id', from: 'save', to: 'save-order' }];
  const { summary, output } = await space.run([{ events: [heal({ renames })] }]);
  const lines = `Renamed too, but unproven and not in the patch. To try 1 edit: npx --no playwright-heal verify
  a.spec.ts:1  id save → save-order (${summary.carried[0].id})`;
  expect(output).toContain(lines);
  expect((await space.cli('apply', '--dry-run')).output).toContain(lines);
  await space.cli('forget', summary.findings[0].id);
  expect((await space.cli('apply', '--dry-run')).output).toBe('The last run has no fixes to apply.');
});
