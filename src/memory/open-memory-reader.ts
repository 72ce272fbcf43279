import { existsSync } from 'node:fs';
import type { MemoryReader, RecordKey, RememberedHeal, StoredRecord } from '../events/memory-entry.js';
import { connect, type Database, formatOf, ON_PAGE, READ_WAIT_MS, type Statement } from './connect.js';
import { MemoryFault } from './memory-fault.js';
import { FORMAT } from './migrations.js';
import { unpack } from './pack.js';
import { SELECT_OLD_FORGOTTEN, toForgotten } from './review.js';
import { upgradedCopyOf } from './with-memory.js';

const OTHER_TESTS = 5; // Whose records may stand in for a missing one. The newest few will do.
const OTHER_PAGES = 3; // The newest, among which is the last address of a page that has a new one in each run.
const FEWEST_TRIES = 5; // A remedy's success rate says nothing before that.

/** A worker's view of the memory. It opens at the first question, never writes and never throws. */
export function openMemoryReader(path: string, onDegraded: (reason: string) => void): MemoryReader & { close(): void } {
  const reader = new Reader(path, onDegraded);
  const records = (where: string, key: Partial<RecordKey> & { shape?: string }): StoredRecord[] =>
    reader.ask(`${SELECT_RECORDS} WHERE project = @project AND ${where}`, key, (row: Packed<StoredRecord>) => ({
      ...row,
      body: unpack(row.body),
      commit: row.commit ?? undefined,
      skeleton: row.skeleton ?? undefined,
    }));
  // Each question locks the file, so the two that every step has are asked once for many steps.
  let prints = { of: '', byStep: new Map<string, string>() };
  let hasHeals: boolean | undefined;
  return {
    fingerprintOf(key) {
      const of = `${key.project}\n${key.test}\n${key.page}`;
      if (prints.of !== of || prints.byStep.size === 0) {
        const entryOf = ({ use, selector, print }: StoredRecord): [string, string] => [`${use} ${selector}`, print];
        prints = { of, byStep: new Map(reader.ask(SELECT_PRINTS, key, entryOf)) };
      }
      return prints.byStep.get(`${key.use} ${key.selector}`);
    },
    skeletonOf: (digest) =>
      reader.ask('SELECT body FROM skeletons WHERE digest = @digest', { digest }, (row: { body: Buffer }) =>
        unpack(row.body),
      )[0],
    recordsOf: (key) => [
      ...records('selector = @selector AND test = @test ORDER BY page, use', key),
      ...records(`selector = @selector AND page = @page AND test != @test ORDER BY id DESC LIMIT ${OTHER_TESTS}`, key),
    ],
    recordsShaped(key, shape) {
      const others = reader
        .ask(SELECT_OTHER_PAGES, { ...key, shape }, (row: { page: string; newest: number }) => row)
        .sort((a, b) => b.newest - a.newest)
        .slice(0, OTHER_PAGES);
      return [key, ...others].flatMap(({ page }) =>
        records('test = @test AND page = @page AND shape = @shape ORDER BY id DESC', { ...key, page, shape }),
      );
    },
    recordAt: (key) => records('test = @test AND page = @page LIMIT 1', key)[0],
    baselineOf: (key) =>
      reader.ask('SELECT body FROM baselines WHERE project = @project AND test = @test', key, (row: { body: Buffer }) =>
        unpack(row.body),
      )[0],
    healOf(key) {
      hasHeals ??= reader.ask(
        'SELECT EXISTS (SELECT 1 FROM heals) AS found',
        {},
        (row: { found: number }) => row.found > 0,
      )[0];
      if (!hasHeals) return undefined;
      return reader.ask(
        `SELECT project, selector, page, "by", body FROM heals WHERE ${ON_PAGE}`,
        key,
        (row: Packed<RememberedHeal>) => ({ ...row, body: unpack(row.body) }),
      )[0];
    },
    decisions: () => reader.ask(SELECT_OLD_FORGOTTEN, {}, toForgotten).flat(),
    successRateOf: (remedy) =>
      reader.ask(
        `SELECT worked / tries AS rate FROM remedies WHERE remedy = @remedy AND tries >= ${FEWEST_TRIES}`,
        { remedy },
        (row: { rate: number }) => row.rate,
      )[0],
    close: () => reader.close(),
  };
}

const SELECT_PRINTS =
  'SELECT selector, use, print FROM records WHERE project = @project AND test = @test AND page = @page';

const SELECT_OTHER_PAGES = `SELECT page, max(id) AS newest FROM records
  WHERE project = @project AND test = @test AND page != @page AND shape = @shape GROUP BY page`;

const SELECT_RECORDS = `SELECT id AS "order", project, selector, page, test, use, shape, print, body, skeleton,
  green_commit AS "commit"
  FROM records LEFT JOIN locators USING (project, selector, page)`;

type Packed<Entry> = Omit<Entry, 'body'> & { body: Buffer };

class Reader {
  private database: Database | undefined;
  private state: 'unopened' | 'open' | 'empty' = 'unopened';
  private readonly statements = new Map<string, Statement>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly onDegraded: (reason: string) => void,
  ) {}

  ask<Row, Answer>(sql: string, parameters: object, read: (row: Row) => Answer): Answer[] {
    try {
      if (this.state === 'unopened') this.open();
      if (!this.database) return [];
      const statement = this.statements.get(sql) ?? this.database.prepare(sql);
      this.statements.set(sql, statement);
      return (statement.all(parameters) as Row[]).map(read);
    } catch (error) {
      this.fail(MemoryFault.from(error));
      return [];
    }
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
    this.state = 'empty';
  }

  private open(): void {
    if (existsSync(this.path)) this.database ??= connect(this.path, { readOnly: true, waitMs: READ_WAIT_MS });
    const file = this.database;
    const format = file && formatOf(file);
    if (!file || !format) {
      this.close();
      return;
    }
    if (format < FORMAT) {
      this.database = upgradedCopyOf(file);
      file.close();
    }
    this.state = 'open';
  }

  private fail(fault: MemoryFault): void {
    // A lock may be lifted, so later steps ask again, but none of them waits for it.
    if (fault.kind === 'locked') this.database?.exec('PRAGMA busy_timeout = 0');
    else if (this.state !== 'open') this.close();
    if (this.reported.has(fault.message)) return;
    this.reported.add(fault.message);
    this.onDegraded(fault.message);
  }
}
