import type { Database } from './connect.js';

const TREND_RUNS = 29; // The same, with this run.

/** What a run's report says about the runs before it. */
export interface Past {
  trend: TrendPoint[];
  /** Maps `<id> <outcome>` to the number of runs in which the finding has come up since it was last gone. */
  streaks: Record<string, number>;
  /** The findings whose remembered heal the model chose. */
  modelHeals: string[];
}

export function readPast(database: Database): Past {
  const streaks = database.prepare<{ name: string; streak: number }>(
    `SELECT id || ' ' || outcome AS name, streak FROM findings WHERE streak > 0`,
  );
  const modelHeals = database.prepare<{ finding: string }>(`SELECT DISTINCT finding FROM heals WHERE "by" = 'model'`);
  return {
    trend: readTrend(database, TREND_RUNS),
    streaks: Object.fromEntries(streaks.all().map(({ name, streak }) => [name, streak])),
    modelHeals: modelHeals.all().map(({ finding }) => finding),
  };
}

export interface TrendPoint {
  runId: string;
  startedAt: string;
  commit: string | null;
  status: string;
  tests: number;
  healed: number;
  proposed: number;
  refused: number;
  warnings: number;
}

/** The last runs, oldest first. */
export function readTrend(database: Database, runs: number): TrendPoint[] {
  return database
    .prepare<TrendPoint>(
      `SELECT run_id AS runId, started_at AS startedAt, "commit", status, tests, healed, proposed, refused, warnings
       FROM runs ORDER BY id DESC LIMIT ?`,
    )
    .all(runs)
    .reverse();
}
