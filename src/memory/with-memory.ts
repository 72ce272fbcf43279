import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { unlessThrown } from '../portable/errors.js';
import { connect, type Database, formatOf, READ_WAIT_MS, type Statement } from './connect.js';
import { MemoryFault } from './memory-fault.js';
import { APPLICATION_ID, FORMAT, MIGRATIONS } from './migrations.js';

const WRITE_WAIT_MS = 10_000; // Another run may be writing, which takes seconds for the largest suites.

/**
 * Does `work` all or not at all, and creates or upgrades the file as needed. The work is done in a copy, which then takes
 * the file's place, so the file is whole at every moment even without a journal.
 * Where it cannot be replaced, as on Windows or when it is mounted by itself, the work is done again in place.
 */
export function writeMemory<Result>(
  path: string,
  work: (database: Database) => Result,
  waitMs = WRITE_WAIT_MS,
): Result {
  const commitWork = (database: Database): Result => {
    upgrade(database);
    const result = work(database);
    database.exec('COMMIT');
    return result;
  };
  return using(
    () => openLocked(path, waitMs),
    (original) => {
      // An empty file has nothing to lose.
      if (formatOf(original) === 0) return commitWork(original);
      const file = realpathSync(path);
      // Of a read-only folder, SQLite would say only that it cannot open the copy.
      accessSync(dirname(file), constants.W_OK);
      const copy = `${file}-new`;
      const removeCopy = (): void => {
        for (const leftOver of [copy, `${copy}-journal`]) rmSync(leftOver, { force: true });
      };
      let isReplaced = false;
      try {
        removeCopy();
        // SQLite must do the copying, since closing any other handle on the file would lift the lock.
        using(
          () => connect(file, { readOnly: true }),
          (reader) => reader.prepare('VACUUM INTO ?').run(copy),
        );
        const result = using(() => openLocked(copy, waitMs), commitWork);
        isReplaced = replace(file, copy);
        return isReplaced ? result : commitWork(original);
      } finally {
        // Once the file is replaced, the lock no longer keeps the next writer from making its own copy.
        if (!isReplaced) unlessThrown(removeCopy);
      }
    },
  );
}

/** Begins a write. The writer that it had to wait for may have replaced the file, and then the new one is opened. */
function openLocked(path: string, waitMs: number): Database {
  mkdirSync(dirname(path), { recursive: true });
  const deadline = Date.now() + waitMs;
  do {
    const { database, isAtPath } = connectToFile(path, waitMs);
    try {
      // Lets the file shrink after forgetting. It can only be set on an empty file, outside a transaction.
      if (formatOf(database) === 0) database.exec('PRAGMA auto_vacuum = FULL');
      database.exec('BEGIN IMMEDIATE');
      if (isAtPath()) return database;
    } catch (error) {
      // SQLite calls a file read-only once another has taken its place.
      if (isAtPath()) {
        database.close();
        throw error;
      }
    }
    database.close();
  } while (Date.now() < deadline);
  throw MemoryFault.from({ code: 'SQLITE_BUSY' });
}

/**
 * A connection, and whether its file is still the one at the path. A file is known by its inode, which no other can get
 * while a handle holds it. Its time of birth would not do: some file systems give the time of its last change.
 */
function connectToFile(path: string, waitMs: number): { database: Database; isAtPath(): boolean } {
  if (!existsSync(path)) connect(path).close();
  const handle = openSync(path, 'r');
  try {
    const { ino } = fstatSync(handle, { bigint: true });
    const database = connect(path, { waitMs });
    // Closing any handle on the file lifts the lock, so this one goes last.
    const close = (): void => {
      database.close();
      closeSync(handle);
    };
    return {
      database: { ...database, close },
      isAtPath: () => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino === ino,
    };
  } catch (error) {
    closeSync(handle);
    throw error;
  }
}

/** Puts the copy in the file's place, with the file's owner and permissions. Tells whether it could. */
function replace(file: string, copy: string): boolean {
  try {
    const { mode, uid, gid } = statSync(file);
    chownSync(copy, uid, gid);
    chmodSync(copy, mode);
    renameSync(copy, file);
    return true;
  } catch {
    return false;
  }
}

/** Gives `undefined` if there is no memory yet. */
export function readMemory<Result>(path: string, work: (database: Database) => Result): Result | undefined {
  if (!existsSync(path)) return undefined;
  const open = (): Database => connect(path, { readOnly: true, waitMs: READ_WAIT_MS });
  return using(open, (database) => {
    const format = formatOf(database);
    if (format === 0) return undefined;
    return format === FORMAT ? work(database) : using(() => upgradedCopyOf(database), work);
  });
}

/** A reader may not write, so it reads an older format through a copy in RAM. */
export function upgradedCopyOf(database: Database): Database {
  const copy = connect(':memory:');
  upgrade(copy, formatOf(database));
  for (const { name } of copy.prepare<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'").all()) {
    let insert: Statement | undefined;
    for (const values of database.prepare<object>(`SELECT * FROM ${name}`).all().map(Object.values)) {
      insert ??= copy.prepare(`INSERT INTO ${name} VALUES (${values.map(() => '?')})`);
      insert.run(...values);
    }
  }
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

function upgrade(database: Database, to = FORMAT): void {
  const format = formatOf(database);
  if (format === to) return;
  for (const migration of MIGRATIONS.slice(format, to)) database.exec(migration);
  database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${to}`);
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
