import { cpSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { browserEnv } from '../harness/browser.js';
import { expect, test } from '../harness/fixtures.js';
import { Project } from '../harness/project.js';

const onRelease = (release) => ({ env: { SHOP_RELEASE: release, ...browserEnv } });

function copyOf(project) {
  const copy = new Project();
  cpSync(project.folder, copy.folder, { recursive: true });
  return copy;
}

function resultOf(project) {
  const { runId: _, startedAt: __, finishedAt: ___, ...summary } = project.summary();
  const database = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  const rows = (columns, table) => database.prepare(`SELECT ${columns} FROM ${table} ORDER BY ${columns}`).all();
  const memory = [
    rows('project, selector, page, test, use, print', 'records'),
    rows('project, selector, page, finding, "by"', 'heals'),
    rows('project, selector, page, green_commit, as_written', 'locators'),
    rows('id, outcome, place, tests, runs', 'findings'),
  ];
  database.close();
  return { summary, patch: project.read('heal-report/heal.patch'), memory };
}

test('the shop on three shards in three folders merges to what one machine gives', { tag: '@long' }, async ({
  project,
}) => {
  test.slow();
  cpSync(new URL('../../examples/shop', import.meta.url), project.folder, { recursive: true });
  project.commit();
  expect((await project.run(onRelease('1'))).code).toBe(0);
  const [merging, ...shards] = [0, 1, 2, 3].map(() => copyOf(project));

  await project.run(onRelease('2'));
  for (const [index, shard] of shards.entries()) {
    await shard.run({ args: [`--shard=${index + 1}/3`, '--reporter=dot,blob'], ...onRelease('2') });
    cpSync(shard.path('blob-report'), merging.path('all-blob-reports'), { recursive: true });
  }
  const merge = [
    'merge-reports',
    '--config',
    'playwright.config.ts',
    '--reporter',
    'playwright-heal/reporter',
    'all-blob-reports',
  ];
  expect((await merging.playwright(merge).done).stdout).toContain('Patch: heal-report/heal.patch');

  const single = resultOf(project);
  expect(single.summary).toMatchObject({ refused: 4, degraded: [] });
  expect(single.summary.fixes.total).toBeGreaterThan(3);
  expect(resultOf(merging)).toEqual(single);
});
