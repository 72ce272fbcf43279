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
