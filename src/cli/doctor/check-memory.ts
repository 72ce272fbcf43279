import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Settings } from '../../config/schema.js';
import { checkIntegrity, connect, type Database, formatOf, READ_WAIT_MS } from '../../memory/connect.js';
import { MemoryFault } from '../../memory/memory-fault.js';
import { plural } from '../../portable/text.js';
import { type Check, verdictsOn } from './check.js';

const { ok, warning, problem } = verdictsOn('memory');

const FIXES: Partial<Record<MemoryFault['kind'], string>> = {
  damaged: 'Delete it. The next green run records everything again.',
  foreign: 'Set HEAL_MEMORY_FILE to another path.',
  locked: 'Wait for the other run to end.',
};

/** Reads the memory, and neither creates nor upgrades it. */
export function checkMemory(file: string, access: Settings['memory']): Check {
  let database: Database | undefined;
  try {
    // With no file yet, SQLite's binary can still be tried.
    database = existsSync(file) ? connect(file, { readOnly: true, waitMs: READ_WAIT_MS }) : connect(':memory:');
    const count = 'SELECT count(*) AS records FROM records';
    const records = formatOf(database) > 0 && database.prepare<{ records: number }>(count).get()?.records;
    checkIntegrity(database);
    if (access !== 'read-only') {
      for (const path of [file, dirname(file)]) accessSync(nearestExisting(path), constants.W_OK);
    }
    if (records) return ok(`${file} has ${plural(records, 'record')}.`);
    const first = access === 'read-only' ? 'Restore the memory of a green run' : 'Run the suite once while it is green';
    return warning(`Nothing is recorded in ${file} yet, so few locators can be healed.`, `${first}.`);
  } catch (error) {
    const { kind, message } = MemoryFault.from(error);
    return problem(`${file}: ${message}`, FIXES[kind]);
  } finally {
    database?.close();
  }
}

const nearestExisting = (path: string): string =>
  existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
