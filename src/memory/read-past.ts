import type { Database } from './connect.js';
import { readTrend, type TrendPoint } from './read-trend.js';

/** What a run's report says about the runs before it. */
export interface Past {
  trend: TrendPoint[];
  /** Maps `<id> <outcome>` to the number of runs in which the finding has come up since it was last gone. */
  streaks: Record<string, number>;
  /** The findings whose remembered heal the model chose. */
  modelHeals: string[];
}

const TREND_RUNS = 29;

export function readPast(database: Database): Past {
  const streaks = database.prepare<[], [string, number]>(
    `SELECT id || ' ' || outcome, streak FROM findings WHERE streak > 0`,
  );
  const modelHeals = database.prepare<[], string>(`SELECT DISTINCT finding FROM heals WHERE "by" = 'model'`);
  return {
    trend: readTrend(database, TREND_RUNS),
    streaks: Object.fromEntries(streaks.raw().all()),
    modelHeals: modelHeals.pluck().all(),
  };
}
