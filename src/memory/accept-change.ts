import type { Database } from './connect.js';

export interface PendingChange {
  id: string;
  locator: string;
  place: string;
  reason: string;
}

/** Makes the records that a warning kept aside the ones that later runs compare with. */
export function acceptChange(database: Database, finding: string): void {
  const columns = 'project, selector, page, test, use, shape, print, body';
  database
    .prepare(`INSERT OR REPLACE INTO records (${columns}) SELECT ${columns} FROM pending WHERE finding = ?`)
    .run(finding);
  database.prepare('DELETE FROM pending WHERE finding = ?').run(finding);
  database.prepare(`UPDATE findings SET streak = 0 WHERE id = ? AND outcome = 'warning'`).run(finding);
}

export function readPendingChanges(database: Database): PendingChange[] {
  return database
    .prepare<[], PendingChange>(
      `SELECT id, locator, place, reason FROM findings
       WHERE outcome = 'warning' AND id IN (SELECT finding FROM pending) ORDER BY place, id`,
    )
    .all();
}
