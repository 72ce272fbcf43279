import type { Database } from './connect.js';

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
    .prepare<[number], TrendPoint>(
      `SELECT run_id AS runId, started_at AS startedAt, "commit", status, tests, healed, proposed, refused, warnings
       FROM runs ORDER BY id DESC LIMIT ?`,
    )
    .all(runs)
    .reverse();
}
