import { dependenciesOf } from '../selector/dependencies.js';
import { parseSelector } from '../selector/playwright/parse.js';
import { printSelector } from '../selector/playwright/print.js';
import { DAY_MS, type Database, DROP_UNUSED_SKELETONS, dayOf, ON_PAGE } from './connect.js';
import type { PastRun } from './save-history.js';

const UNUSED_DAYS = 90; // A locator that no run has used for a quarter has left the suite.
const UNUSED_RUNS = 10; // Days alone would empty the memory of a project that comes back from a long pause.
const RUNS_KEPT = 200; // More than any history or trend shows.
const DEAD_OF_A_SHAPE = 20; // A generated argument leaves a dead record in each run. Only the newest count.

const LOCATOR = '(project, selector, page)';

/** Keeps the memory bounded. Only a run of the whole suite can tell what is unused, and it looks once a day. */
export function forgetUnused(database: Database, run: PastRun): void {
  const trim = database.prepare(
    `DELETE FROM runs WHERE whole = @whole AND id <= (SELECT id FROM runs WHERE whole = @whole ORDER BY id DESC LIMIT 1 OFFSET ${RUNS_KEPT})`,
  );
  trim.run({ whole: Number(run.whole) });
  if (!run.whole) return;
  const earlier = database
    .prepare<{ startedAt: string; tests: number }>(
      `SELECT started_at AS startedAt, tests FROM runs WHERE whole AND run_id != ? ORDER BY id DESC LIMIT ${UNUSED_RUNS}`,
    )
    .all(run.runId);
  const [latest] = earlier;
  const oldest = earlier[UNUSED_RUNS - 1];
  const today = dayOf(run.startedAt);
  if (!latest || !oldest || dayOf(latest.startedAt) === today) return;
  // A merge or a `test.only` does not show its filter, but it shows in the number of tests.
  if (earlier.some(({ tests }) => tests > run.tests * 2)) return;
  keepDependencies(database, dayOf(oldest.startedAt));
  dropBefore(database, Math.min(today - UNUSED_DAYS, dayOf(oldest.startedAt)), dayOf(oldest.startedAt));
}

/** The frames and `has` elements of a locator have records of their own, which live as long as it does. */
function keepDependencies(database: Database, recentDay: number): void {
  const owners = database.prepare<{ project: string; selector: string; page: string; day: number }>(
    `SELECT project, selector, page, max(used_day, @recentDay) AS day FROM locators
     WHERE used_day >= @recentDay OR selector IN (SELECT selector FROM findings WHERE streak > 0)`,
  );
  const keep = database.prepare(`UPDATE locators SET used_day = @day WHERE ${ON_PAGE} AND used_day < @day`);
  for (const owner of owners.all({ recentDay })) {
    for (const { locator } of dependenciesOf(parseSelector(owner.selector)))
      keep.run({ ...owner, selector: printSelector(locator) });
  }
}

function dropBefore(database: Database, day: number, recentDay: number): void {
  const statements = [
    // A locator that is refused in every run is not used, but its record is what explains the refusal.
    `DELETE FROM locators WHERE used_day < @day
       AND selector NOT IN (SELECT selector FROM findings WHERE streak > 0 AND last_seen >= @date)`,
    'DELETE FROM tests WHERE seen_day < @day',
    ...['findings', 'flakes'].map((table) => `DELETE FROM ${table} WHERE last_seen < @date`),
    'DELETE FROM pending WHERE finding NOT IN (SELECT id FROM findings)',
    ...['records', 'baselines'].map((table) => `DELETE FROM ${table} WHERE test NOT IN (SELECT test FROM tests)`),
    ...['records', 'heals', 'forgotten'].map(
      (table) =>
        `DELETE FROM ${table} WHERE NOT EXISTS (SELECT 1 FROM locators WHERE ${LOCATOR} = (${table}.project, ${table}.selector, ${table}.page))`,
    ),
    `DELETE FROM records WHERE id IN (
       SELECT id FROM (
         SELECT id, row_number() OVER (PARTITION BY project, test, page, shape ORDER BY id DESC) AS age
         FROM records JOIN locators USING ${LOCATOR}
         WHERE used_day < @recentDay AND (project, test, page, shape) IN (
           SELECT project, test, page, shape FROM records JOIN locators USING ${LOCATOR} WHERE used_day >= @recentDay)
           AND test NOT IN (SELECT value FROM findings, json_each(findings.tests) WHERE streak > 0)
       ) WHERE age > ${DEAD_OF_A_SHAPE})`,
    DROP_UNUSED_SKELETONS,
  ];
  const parameters = { day, recentDay, date: new Date(day * DAY_MS).toISOString() };
  for (const statement of statements) database.prepare(statement).run(parameters);
}
