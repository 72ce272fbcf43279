import { once } from 'node:events';
import { rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { heal, refusal, uses } from '../../test/reporter/samples.js';
import { expect, test } from '../harness/fixtures.js';
import { script } from './scripted.js';

test('--list leaves the report alone, a filtered run the memory, and commands find both through the config', async ({
  project,
}) => {
  const paths = { reportDir: 'out/heal', memoryFile: 'out/memory.db' };
  project.configure({ use: { heal: paths }, reporter: [['playwright-heal/reporter', { gate: { maxHeals: 0 } }]] });
  script(project, { saves: { events: [heal()] }, browses: { events: [uses('#list')] } }, paths);
  const first = await project.run();
  expect(first.output).toMatch(/the gate failed[\s\S]*git apply out\/heal\/heal.patch/);
  expect([first.code, first.output.includes('2 passed')]).toEqual([1, true]);

  const summary = project.read('out/heal/summary.json');
  expect((await project.run({ args: ['--list'] })).output).toContain('Total: 2 tests');
  expect((await project.cli(['gate'], { cwd: 'pages' })).code).toBe(1);
  expect(project.read('out/heal/summary.json')).toBe(summary);

  expect((await project.run({ args: ['--grep', 'browses'] })).code).toBe(0);
  const { locators } = JSON.parse((await project.cli(['history', '--json'])).stdout);
  expect(locators.map(({ health }) => health)).toEqual(['degraded', 'healthy']);
});

test('Ctrl-C leaves a report that the gate refuses, and a kill leaves only a log to rebuild from', async ({
  project,
}) => {
  const hang = `console.log('hanging'); await new Promise((done) => setTimeout(done, 60_000));`;
  project.configure({ timeout: 90_000 });
  script(project, { saves: { events: [heal()] }, hangs: { events: [heal({ selector: '#b' })], last: hang } });
  const stopWith = async (signal) => {
    const { child, done } = project.playwright(['test']);
    for (let seen = ''; !seen.includes('hanging'); ) seen += await once(child.stdout, 'data');
    child.kill(signal);
    await done;
  };

  await stopWith('SIGINT');
  expect(project.summary()).toMatchObject({ status: 'interrupted', fixes: { total: 1 } });
  expect(await project.cli(['gate'])).toMatchObject({ code: 2, stderr: expect.stringContaining('was interrupted') });

  await stopWith('SIGKILL');
  expect([project.has('heal-report/summary.json'), project.has('heal-report/heal.patch')]).toEqual([false, false]);
  expect(await project.cli(['gate'])).toMatchObject({ code: 2, stderr: expect.stringContaining('the run crashed') });
  expect(JSON.parse((await project.cli(['report', '--json'])).stdout)).toMatchObject({
    status: 'interrupted',
    healed: 1,
  });
});

test('retries, repeats and projects count once, and a merge elsewhere finds the files', { tag: '@long' }, async ({
  project,
}) => {
  project.configure({
    retries: 1,
    repeatEach: 2,
    projects: [{ name: 'wide' }, { name: 'narrow' }],
    reporter: [['playwright-heal/reporter'], ['blob', { outputDir: 'merge/blobs' }]],
  });
  script(project, { saves: { events: [heal()] }, removes: { events: [refusal()], last: 'throw new Error();' } });
  await project.run();
  const direct = project.summary();
  expect(direct).toMatchObject({ healed: 1, refused: 1, tests: { total: 8, passed: 4, healed: 4, failed: 4 } });
  expect(direct.findings[1].tests.map((each) => each.project)).toEqual(['narrow', 'wide']);

  project.write({ 'merge/a.spec.ts': project.read('a.spec.ts'), 'merge/pages/cart.ts': project.read('pages/cart.ts') });
  await project.playwright(['merge-reports', '--reporter', 'playwright-heal/reporter', 'blobs'], { cwd: 'merge' }).done;
  expect(JSON.parse(project.read('merge/heal-report/summary.json')).findings).toEqual(direct.findings);
});

test('a merge that lacks a shard is incomplete, and one whose last shard had no test is whole', async ({ project }) => {
  project.configure({ fullyParallel: true });
  script(project, { saves: { events: [heal()] } });
  const shard = (number) =>
    project.run({
      args: [`--shard=${number}/2`, '--reporter=blob'],
      env: { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${number}.zip` },
    });
  const merge = () => project.playwright(['merge-reports', '--reporter', 'playwright-heal/reporter', 'blobs']).done;

  await shard(2);
  expect((await merge()).stdout).toContain('The run is incomplete. The merge lacks shard 1/2.');
  expect(await project.cli(['gate'])).toMatchObject({ code: 2, stderr: expect.stringContaining('lacks shard 1/2') });

  await shard(1);
  await merge();
  expect(project.summary()).toMatchObject({ healed: 1, degraded: [] });
  expect(project.summary()).not.toHaveProperty('incomplete');

  rmSync(project.path('blobs/2.zip'));
  await merge();
  expect(project.summary()).toMatchObject({ healed: 1, incomplete: 'The merge lacks shard 2/2.' });
  const memory = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  expect(memory.prepare('SELECT whole FROM runs ORDER BY id').pluck().all()).toEqual([1, 0]);
  memory.close();
});
