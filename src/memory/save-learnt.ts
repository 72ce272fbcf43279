import { dayOf, ON_STEP, PUT_RECORD, SEE_TEST } from './connect.js';
import type { RunChanges } from './run-changes.js';
import { saveSkeletons } from './save-run.js';
import { writeMemory } from './with-memory.js';

/**
 * Writes records that were built from traces, and gives how many. A trace may be of any age, so it is no run: history,
 * heals and last green commits stay as they are, and so does a step's record, unless `replaces` is set.
 */
export function saveLearnt(path: string, changes: RunChanges, replaces: boolean): number {
  const day = dayOf(new Date().toISOString());
  return writeMemory(path, (database) => {
    const findRecord = database.prepare(`SELECT 1 FROM records WHERE ${ON_STEP}`);
    const isWanted = Array.from(changes.records, (record) => replaces || !findRecord.get(record));
    const putRecord = database.prepare(PUT_RECORD);
    // A record whose locator and test are not listed would be forgotten as unused.
    const listLocator = database.prepare(
      'INSERT INTO locators VALUES (@project, @selector, @page, @day, NULL, 0) ON CONFLICT DO UPDATE SET used_day = max(used_day, @day)',
    );
    const seeTest = database.prepare(SEE_TEST);
    let index = 0;
    for (const record of changes.records) {
      if (!isWanted[index++]) continue;
      putRecord.run(record);
      listLocator.run({ ...record, day });
      seeTest.run({ ...record, day });
    }
    saveSkeletons(database, changes);
    return isWanted.filter(Boolean).length;
  });
}
