import { closeSync, existsSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { connect, type Database, formatOf } from './connect.js';
import { MemoryFault } from './memory-fault.js';
import { APPLICATION_ID, FORMAT, MIGRATIONS } from './migrations.js';
import { READ_WAIT_MS, WRITE_WAIT_MS } from './thresholds.js';

/**
 * Does `work` in one transaction, so that a kill or a full disk leaves the memory as it was. Creates and upgrades the
 * file as needed. SQLite's default journal is kept, since WAL would leave more files and need a writable folder.
 */
export function writeMemory<Result>(
  path: string,
  work: (database: Database) => Result,
  waitMs = WRITE_WAIT_MS,
): Result {
  return using(
    () => {
      mkdirSync(dirname(path), { recursive: true });
      return connect(path, { timeout: waitMs });
    },
    (database) => {
      // Lets the file shrink after forgetting. It can only be set on an empty file, outside a transaction.
      if (formatOf(database) === 0) database.pragma('auto_vacuum = FULL');
      const upgradeAndWork = (): Result => {
        upgrade(database);
        return work(database);
      };
      return database.transaction(upgradeAndWork).immediate();
    },
  );
}

/** Gives `undefined` if there is no memory yet. */
export function readMemory<Result>(path: string, work: (database: Database) => Result): Result | undefined {
  if (!existsSync(path)) return undefined;
  return using(
    () => connect(path, { readonly: true, timeout: READ_WAIT_MS }),
    (database) => (formatOf(database) === 0 ? undefined : using(() => inPresentFormat(database), work)),
  );
}

/** A reader may not write, so it upgrades a copy of an older format, and closes the file. */
export function inPresentFormat(database: Database): Database {
  if (formatOf(database) === FORMAT) return database;
  const copy = connect(database.serialize(), {});
  database.close();
  upgrade(copy);
  return copy;
}

function using<Result>(open: () => Database, work: (database: Database) => Result): Result {
  let database: Database | undefined;
  try {
    database = open();
    return work(database);
  } catch (error) {
    // Faults of SQLite, zlib and the system have a code. Any other error is the work's own.
    throw error instanceof Object && 'code' in error ? MemoryFault.from(error) : error;
  } finally {
    database?.close();
  }
}

function upgrade(database: Database): void {
  const format = formatOf(database);
  if (format === FORMAT) return;
  for (const migration of MIGRATIONS.slice(format)) database.exec(migration);
  database.pragma(`application_id = ${APPLICATION_ID}`);
  database.pragma(`user_version = ${FORMAT}`);
}

/** Where SQLite's header keeps `user_version`. */
const FORMAT_OFFSET = 60;

/**
 * Before the workers start, does what they cannot, since they only read: rolls back a write that was cut off, and
 * upgrades an older format. Nearly always there is nothing to do, and SQLite is not loaded.
 */
export function prepareMemory(path: string): void {
  try {
    if (existsSync(`${path}-journal`) || formatInHeader(path) < FORMAT) writeMemory(path, () => {}, READ_WAIT_MS);
  } catch {
    // There is no memory yet, or a fault that the end of the run meets again and reports.
  }
}

function formatInHeader(path: string): number {
  const file = openSync(path, 'r');
  const bytes = Buffer.alloc(4);
  try {
    readSync(file, bytes, 0, bytes.length, FORMAT_OFFSET);
  } finally {
    closeSync(file);
  }
  return bytes.readUInt32BE();
}
