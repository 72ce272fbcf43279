import type { Database } from './connect.js';

/** One test that was flaky in a run. */
export interface PastFlake {
  id: string;
  /** Its project, file and title, in one line. */
  name: string;
  /** The step and the request that raced, in words that are the same in every run. It is empty if none did. */
  cause: string;
}

export interface FlakyTest {
  test: string;
  /** In how many runs it was flaky, of those since the first of them. */
  flakes: number;
  runs: number;
  lastSeen: string;
  /** The most frequent first. `cause` is `null` where no race was found. */
  causes: { cause: string | null; flakes: number }[];
}

export function saveFlakes(database: Database, flakes: PastFlake[], passedTests: Set<string>, now: string): void {
  const ran = new Set([...passedTests, ...flakes.map(({ id }) => id)]);
  const known = database.prepare<{ test: string }>('SELECT DISTINCT test FROM flakes').all();
  const countRun = database.prepare('UPDATE flakes SET runs = runs + 1 WHERE test = ?');
  for (const { test } of known) if (ran.has(test)) countRun.run(test);
  const countFlake = database.prepare(
    `INSERT INTO flakes VALUES (@id, @cause, @name, 1, 1, @now)
     ON CONFLICT DO UPDATE SET name = @name, flakes = flakes + 1, last_seen = @now`,
  );
  for (const flake of flakes) countFlake.run({ ...flake, now });
}

/** The most frequent first. */
export function readFlakes(database: Database): FlakyTest[] {
  const rows = database
    .prepare<{ id: string; name: string; cause: string; flakes: number; runs: number; lastSeen: string }>(
      'SELECT test AS id, name, cause, flakes, runs, last_seen AS lastSeen FROM flakes ORDER BY flakes DESC, name, cause',
    )
    .all();
  const tests = new Map<string, FlakyTest>();
  for (const { id, name, cause, flakes, runs, lastSeen } of rows) {
    const test = tests.get(id) ?? { test: name, flakes: 0, runs: 0, lastSeen, causes: [] };
    test.flakes += flakes;
    test.runs = Math.max(test.runs, runs);
    if (lastSeen > test.lastSeen) test.lastSeen = lastSeen;
    test.causes.push({ cause: cause || null, flakes });
    tests.set(id, test);
  }
  return [...tests.values()].sort((a, b) => b.flakes - a.flakes || a.runs - b.runs);
}
