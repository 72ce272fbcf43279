import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { firstLineOf } from '../portable/first-line-of.js';
import { MemoryFault } from './memory-fault.js';
import { APPLICATION_ID, FORMAT } from './migrations.js';

export type Database = Sqlite.Database;

/** Opens the file. SQLite is loaded only now, so that a missing binary is a fault like any other. */
export function connect(path: string, options: Sqlite.Options): Database {
  let Driver: typeof Sqlite;
  try {
    Driver = createRequire(import.meta.url)('better-sqlite3');
    // The binary is loaded by the first connection, not by the import.
    new Driver(':memory:').close();
  } catch (error) {
    throw new MemoryFault(
      'no-sqlite',
      `SQLite did not load, so there is no memory (${firstLineOf(error)}). Run "npm rebuild better-sqlite3", or with pnpm "pnpm approve-builds".`,
    );
  }
  return new Driver(path, options);
}

/** The file's format, 0 if it is still empty. Throws for a file that this version must leave alone. */
export function formatOf(database: Database): number {
  const { format, owner, tables } = database
    .prepare(
      `SELECT user_version AS format, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { format: number; owner: number; tables: number };
  if (owner !== APPLICATION_ID && tables > 0) {
    throw new MemoryFault('foreign', "The memory file is another program's database, and is left alone.");
  }
  if (format > FORMAT) {
    throw new MemoryFault(
      'newer',
      `The memory has format ${format}, and this playwright-heal reads up to ${FORMAT}. It is left alone: upgrade playwright-heal.`,
    );
  }
  return format;
}
