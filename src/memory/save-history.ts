import type { FailureClass, Finding, RemedyNote } from '../events/finding.js';
import type { Database } from './connect.js';
import { type PastFlake, saveFlakes } from './flakes.js';

const TESTS_KEPT = 50; // Any one of a finding's tests can show that it is gone, so a few are enough.

/** A run, as history keeps it. */
export interface PastRun {
  runId: string;
  startedAt: string;
  commit: string | null;
  status: string;
  /** No filter or shard narrowed it, and it was not cut short. */
  whole: boolean;
  tests: number;
  findings: PastFinding[];
  flakes: PastFlake[];
}

export interface PastFinding {
  id: string;
  outcome: Finding['outcome'];
  class: FailureClass;
  selector: string;
  locator: string;
  /** `file:line`. */
  place: string;
  reason: string;
  testIds: string[];
  trail: RemedyNote[];
}

export function saveHistory(database: Database, run: PastRun, passedTests: Set<string>): void {
  const count = (outcome: string): number => run.findings.filter((finding) => finding.outcome === outcome).length;
  const { changes: isNew } = database
    .prepare('INSERT OR IGNORE INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
    .run(
      run.runId,
      run.startedAt,
      run.commit,
      run.status,
      Number(run.whole),
      run.tests,
      ...['healed', 'proposed', 'refused', 'warning'].map(count),
    );
  if (!isNew) return;
  closeResolved(database, run, passedTests);
  saveFlakes(database, run.flakes, passedTests, run.startedAt);

  const see = database.prepare(
    `INSERT INTO findings VALUES (@id, @outcome, @class, @selector, @locator, @place, @reason, @tests, @now, @now, 1, 1)
     ON CONFLICT DO UPDATE SET place = @place, reason = @reason, tests = @tests, last_seen = @now,
       runs = runs + 1, streak = streak + 1`,
  );
  const tally = database.prepare(
    `INSERT INTO remedies VALUES (@remedy, 1, @worked)
     ON CONFLICT DO UPDATE SET tries = tries + 1, worked = worked + @worked`,
  );
  for (const finding of run.findings) {
    see.run({ ...finding, tests: JSON.stringify(finding.testIds.slice(0, TESTS_KEPT)), now: run.startedAt });
    for (const { remedy, result } of finding.trail) {
      if (result !== 'skipped') tally.run({ remedy, worked: Number(result === 'worked') });
    }
  }
}

/** A finding is over once a test of it passes without it. A run that left its tests out proves nothing. */
function closeResolved(database: Database, run: PastRun, passedTests: Set<string>): void {
  const seen = new Set(run.findings.map(({ id, outcome }) => `${id} ${outcome}`));
  const seenIds = new Set(run.findings.map(({ id }) => id));
  const allPassed = run.whole && run.status === 'passed';
  const open = database.prepare<{ id: string; outcome: string; tests: string }>(
    'SELECT id, outcome, tests FROM findings WHERE streak > 0',
  );
  for (const { id, outcome, tests } of open.all()) {
    if (seen.has(`${id} ${outcome}`)) continue;
    const testPassed = (JSON.parse(tests) as string[]).some((test) => passedTests.has(test));
    if (!allPassed && !testPassed) continue;
    database.prepare('UPDATE findings SET streak = 0 WHERE id = ? AND outcome = ?').run(id, outcome);
    if (!seenIds.has(id)) database.prepare('DELETE FROM pending WHERE finding = ?').run(id);
  }
}
