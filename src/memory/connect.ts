import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { firstLineOf } from '../portable/errors.js';
import { MemoryFault } from './memory-fault.js';
import { APPLICATION_ID, FORMAT } from './migrations.js';

export type Database = Sqlite.Database;

/** Opens the file. SQLite is loaded only now, so that a missing binary is a fault like any other. */
export function connect(path: string | Buffer, options: Sqlite.Options): Database {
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
  if (owner !== APPLICATION_ID && tables > 0)
    throw new MemoryFault('foreign', "The memory file is another program's database, and is left alone.");
  if (format > FORMAT)
    throw new MemoryFault(
      'newer',
      `The memory has format ${format}, and this playwright-heal reads up to ${FORMAT}. It is left alone: upgrade playwright-heal.`,
    );
  return format;
}

export const ON_PAGE = 'project = @project AND selector = @selector AND page = @page';
export const ON_STEP = `${ON_PAGE} AND test = @test AND use = @use`;

/** Replacing gives the row a new id, so the highest id is the newest record. */
export const PUT_RECORD = `INSERT OR REPLACE INTO records (project, selector, page, test, use, shape, print, body, skeleton)
  VALUES (@project, @selector, @page, @test, @use, @shape, @print, @body, @skeleton)`;

/** A second run on the same day and commit changes no row. */
export const USE_LOCATOR = `INSERT INTO locators VALUES (@project, @selector, @page, @day, @commit, @asWritten)
  ON CONFLICT DO UPDATE SET used_day = max(used_day, @day), green_commit = @commit, as_written = @asWritten
  WHERE used_day < @day OR green_commit IS NOT @commit OR as_written != @asWritten`;

export const SEE_TEST =
  'INSERT INTO tests VALUES (@test, @day) ON CONFLICT DO UPDATE SET seen_day = @day WHERE seen_day < @day';

export const DROP_UNUSED_SKELETONS = `DELETE FROM skeletons
  WHERE NOT EXISTS (SELECT 1 FROM records WHERE skeleton = digest)
    AND NOT EXISTS (SELECT 1 FROM pending WHERE skeleton = digest)`;

export const DAY_MS = 86_400_000;

/** Use is kept to the day: finer would rewrite every row in every run. */
export const dayOf = (time: string): number => Math.floor(Date.parse(time) / DAY_MS);
