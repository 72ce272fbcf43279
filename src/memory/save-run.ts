import { existsSync, renameSync } from 'node:fs';
import { basename } from 'node:path';
import {
  checkIntegrity,
  type Database,
  DROP_UNUSED_SKELETONS,
  dayOf,
  ON_PAGE,
  ON_STEP,
  PUT_RECORD,
  SEE_TEST,
  USE_LOCATOR,
} from './connect.js';
import { forgetUnused } from './forget-unused.js';
import { MemoryFault } from './memory-fault.js';
import { pack } from './pack.js';
import type { RunChanges } from './run-changes.js';
import { type PastRun, saveHistory } from './save-history.js';
import { writeMemory } from './with-memory.js';

/**
 * Writes a run to the memory, or throws a `MemoryFault` and changes nothing. A damaged file is set aside and a new
 * one begun; the result then says so. `seemsDamaged` asks for a check of the whole file first.
 */
export function saveRun(path: string, changes: RunChanges, run: PastRun, seemsDamaged = false): string | undefined {
  const save = (database: Database): void => {
    saveLocators(database, changes, run);
    saveHistory(database, run, changes.passedTests);
    forgetUnused(database, run);
  };
  const checkAndSave = (database: Database): void => {
    // Damage may lie in a page that only the workers read.
    if (seemsDamaged) checkIntegrity(database);
    save(database);
  };
  try {
    writeMemory(path, checkAndSave);
    return undefined;
  } catch (error) {
    const fault = MemoryFault.from(error);
    if (fault.kind !== 'damaged') throw fault;
    const aside = setAside(path, run.runId);
    writeMemory(path, save);
    return `${fault.message} It was set aside as ${basename(aside)}, and a new one was begun.`;
  }
}

function setAside(path: string, runId: string): string {
  const aside = `${path}.damaged-${runId.slice(0, 8)}`;
  try {
    renameSync(path, aside);
    if (existsSync(`${path}-journal`)) renameSync(`${path}-journal`, `${aside}-journal`);
  } catch (error) {
    throw MemoryFault.from(error);
  }
  return aside;
}

function saveLocators(database: Database, changes: RunChanges, run: PastRun): void {
  const day = dayOf(run.startedAt);
  const useLocator = database.prepare(USE_LOCATOR);
  const when = { day, commit: run.commit };

  const putRecord = database.prepare(PUT_RECORD);
  const dropPending = database.prepare(`DELETE FROM pending WHERE ${ON_STEP}`);
  // A page whose address is new in each run would otherwise leave a record behind each time.
  const dropFormer = database.prepare(
    `DELETE FROM records WHERE project = @project AND selector = @selector AND test = @test
       AND page NOT IN (SELECT value FROM json_each(@visited))`,
  );
  for (const record of changes.records) {
    const visited = changes.visited.get(record.test);
    if (visited) dropFormer.run({ ...record, visited: JSON.stringify([...visited]) });
    putRecord.run(record);
    dropPending.run(record);
    // A frame or a filter's element has a record too, but only `uses` tells which are the test's own locators.
    useLocator.run({ ...record, ...when, asWritten: 0 });
  }

  const dropHeal = database.prepare(`DELETE FROM heals WHERE ${ON_PAGE}`);
  for (const locator of changes.used) {
    const asWritten = !changes.isStale(locator);
    useLocator.run({ ...locator, ...when, asWritten: Number(asWritten) });
    if (asWritten) dropHeal.run(locator);
  }

  const putHeal = database.prepare(
    'INSERT OR REPLACE INTO heals VALUES (@project, @selector, @page, @finding, @by, @body)',
  );
  for (const heal of changes.heals) {
    putHeal.run({ ...heal, body: pack(heal.body) });
    useLocator.run({ ...heal, ...when, asWritten: 0 });
  }

  const putPending = database.prepare(
    'INSERT OR REPLACE INTO pending VALUES (@project, @selector, @page, @test, @use, @shape, @print, @body, @finding, @skeleton)',
  );
  for (const record of changes.pending) putPending.run(record);

  saveSkeletons(database, changes);

  const putBaseline = database.prepare('INSERT OR REPLACE INTO baselines VALUES (@project, @test, @body)');
  for (const baseline of changes.baselines) putBaseline.run(baseline);

  const seeTest = database.prepare(SEE_TEST);
  for (const test of changes.seenTests) seeTest.run({ test, day });
}

export function saveSkeletons(database: Database, changes: RunChanges): void {
  const put = database.prepare('INSERT OR IGNORE INTO skeletons VALUES (@digest, @body)');
  let added = 0;
  for (const skeleton of changes.skeletons) added += put.run(skeleton).changes;
  // New ones come with records that replace others, whose skeletons may now be nobody's.
  if (added > 0) database.prepare(DROP_UNUSED_SKELETONS).run();
}
