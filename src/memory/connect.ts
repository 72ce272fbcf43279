import { MemoryFault } from './memory-fault.js';
import { APPLICATION_ID, FORMAT } from './migrations.js';
import { openSqlite } from './sqlite.js';

export const READ_WAIT_MS = 1000; // Long enough for another run's write, and short against a test's timeout.

export interface Database {
  /** A statement takes values for its `?`, or one object that has its `@names` among other properties. */
  prepare<Row = unknown>(sql: string): Statement<Row>;
  exec(sql: string): void;
  close(): void;
}

export interface Statement<Row = unknown> {
  run(...parameters: unknown[]): { changes: number };
  all(...parameters: unknown[]): Row[];
  get(...parameters: unknown[]): Row | undefined;
}

/** Opens the file. `waitMs` is how long a statement waits for another process's lock. */
export function connect(path: string, { readOnly = false, waitMs = 0 } = {}): Database {
  const connection = openSqlite(path, readOnly);
  connection.exec(`PRAGMA busy_timeout = ${waitMs}`);
  return {
    prepare<Row>(sql: string): Statement<Row> {
      const statement = connection.prepare(sql);
      const names = sql.match(/(?<=@)\w+/g);
      // Node's SQLite refuses a property that the statement does not name, and one that is undefined.
      const bind = (given: unknown[]): unknown[] =>
        names
          ? [Object.fromEntries(names.map((name) => [name, Reflect.get(given[0] as object, name) ?? null]))]
          : given.filter((value) => value?.constructor !== Object);
      const all = (...given: unknown[]): Row[] => statement.all(...bind(given)) as Row[];
      return { run: (...given) => statement.run(...bind(given)), all, get: (...given) => all(...given)[0] };
    },
    exec: (sql) => void connection.exec(sql),
    close: () => void connection.close(),
  };
}

/** Throws if any page of the file is damaged. */
export function checkIntegrity(database: Database): void {
  if (database.prepare<{ integrity_check: string }>('PRAGMA integrity_check(1)').get()?.integrity_check !== 'ok')
    throw MemoryFault.from({ code: 'SQLITE_CORRUPT' });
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
