import type { Database } from './connect.js';

/** Moves a finding's remembered heals to the list of those never to offer. Gives whether it has any there now. */
export function forgetHeals(database: Database, finding: string): boolean {
  database
    .prepare(
      'INSERT OR REPLACE INTO forgotten SELECT project, selector, page, finding, body FROM heals WHERE finding = ?',
    )
    .run(finding);
  database.prepare('DELETE FROM heals WHERE finding = ?').run(finding);
  return database.prepare('SELECT 1 FROM forgotten WHERE finding = ?').get(finding) !== undefined;
}

/** Undoes `forgetHeals`: the heals may be found again. Gives whether there were any. */
export function allowHeals(database: Database, finding: string): boolean {
  return database.prepare('DELETE FROM forgotten WHERE finding = ?').run(finding).changes > 0;
}

export interface PendingChange {
  id: string;
  locator: string;
  place: string;
  reason: string;
}

/** Makes the records that a warning kept aside the ones that later runs compare with. */
export function acceptChange(database: Database, finding: string): void {
  const columns = 'project, selector, page, test, use, shape, print, body, skeleton';
  database
    .prepare(`INSERT OR REPLACE INTO records (${columns}) SELECT ${columns} FROM pending WHERE finding = ?`)
    .run(finding);
  database.prepare('DELETE FROM pending WHERE finding = ?').run(finding);
  database.prepare(`UPDATE findings SET streak = 0 WHERE id = ? AND outcome = 'warning'`).run(finding);
}

export function readPendingChanges(database: Database): PendingChange[] {
  return database
    .prepare<PendingChange>(
      `SELECT id, locator, place, reason FROM findings
       WHERE outcome = 'warning' AND id IN (SELECT finding FROM pending) ORDER BY place, id`,
    )
    .all();
}
