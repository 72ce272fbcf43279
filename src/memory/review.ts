import type { Forgotten } from '../events/decision.js';
import type { Alternative } from '../events/finding.js';
import type { Database } from './connect.js';
import { unpack } from './pack.js';

export interface HealRow {
  finding: string;
  selector: string;
  body: Buffer;
}

/** The decision that forgets the heal in this row. */
export function toForgotten({ finding, selector, body }: HealRow): Forgotten[] {
  const { alternatives = [] } = JSON.parse(unpack(body)) as { alternatives?: Alternative[] };
  return alternatives
    .slice(0, 1)
    .map((best) => ({ decision: 'forget', id: finding, selector, replacement: best.selector }));
}

/** The decisions that would forget a finding's remembered heals. */
export const readHeals = (database: Database, finding: string): Forgotten[] =>
  database
    .prepare<HealRow>('SELECT finding, selector, body FROM heals WHERE finding = ?')
    .all(finding)
    .flatMap(toForgotten);

export function dropHeals(database: Database, finding: string): void {
  database.prepare('DELETE FROM heals WHERE finding = ?').run(finding);
}

/** Only earlier versions wrote to this table. */
export const SELECT_OLD_FORGOTTEN = 'SELECT finding, selector, body FROM forgotten';

export const readOldForgotten = (database: Database): Forgotten[] =>
  database.prepare<HealRow>(SELECT_OLD_FORGOTTEN).all().flatMap(toForgotten);

export function dropOldForgotten(database: Database): void {
  database.exec('DELETE FROM forgotten');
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

/** The bodies of the records that a warning kept aside, each with that of the nearest record of its step. */
export function readPendingRecords(
  database: Database,
  finding: string,
): { selector: string; before: string; now: string }[] {
  return database
    .prepare<{ selector: string; before: Buffer; now: Buffer }>(
      `SELECT selector, records.body AS before, pending.body AS now, min(abs(records.use - pending.use))
       FROM pending JOIN records USING (project, selector, test, page)
       WHERE finding = ? GROUP BY project, selector, test, page, pending.use`,
    )
    .all(finding)
    .map(({ selector, before, now }) => ({ selector, before: unpack(before), now: unpack(now) }));
}
