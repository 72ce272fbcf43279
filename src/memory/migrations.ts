/*
 * A record is identified by its step (project, selector, test, page, use), and a heal by its project, selector and
 * page. Either is only ever a lead: a worker checks it against the live page before it relies on it.
 */

/** Marks the file as ours: "HEAL". */
export const APPLICATION_ID = 0x4845414c;

/** Entry N turns format N into format N + 1. Never edit one that has been released: add the next. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE records (
    id INTEGER PRIMARY KEY, project TEXT NOT NULL, selector TEXT NOT NULL, page TEXT NOT NULL, test TEXT NOT NULL,
    use INTEGER NOT NULL, shape TEXT NOT NULL, print TEXT NOT NULL, body BLOB NOT NULL
  );
  CREATE UNIQUE INDEX records_by_step ON records (project, selector, test, page, use);
  CREATE INDEX records_by_page ON records (project, selector, page);
  CREATE INDEX records_by_shape ON records (project, test, page, shape);

  CREATE TABLE locators (
    project TEXT NOT NULL, selector TEXT NOT NULL, page TEXT NOT NULL,
    used_day INTEGER NOT NULL, green_commit TEXT, as_written INTEGER NOT NULL,
    PRIMARY KEY (project, selector, page)
  ) WITHOUT ROWID;
  CREATE TABLE tests (test TEXT PRIMARY KEY, seen_day INTEGER NOT NULL) WITHOUT ROWID;

  CREATE TABLE heals (
    project TEXT NOT NULL, selector TEXT NOT NULL, page TEXT NOT NULL,
    finding TEXT NOT NULL, "by" TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (project, selector, page)
  );
  CREATE TABLE forgotten (
    project TEXT NOT NULL, selector TEXT NOT NULL, page TEXT NOT NULL, finding TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (project, selector, page, body)
  );
  CREATE TABLE pending (
    project TEXT NOT NULL, selector TEXT NOT NULL, page TEXT NOT NULL, test TEXT NOT NULL,
    use INTEGER NOT NULL, shape TEXT NOT NULL, print TEXT NOT NULL, body BLOB NOT NULL, finding TEXT NOT NULL,
    PRIMARY KEY (project, selector, test, page, use)
  );

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE, started_at TEXT NOT NULL, "commit" TEXT,
    status TEXT NOT NULL, whole INTEGER NOT NULL, tests INTEGER NOT NULL,
    healed INTEGER NOT NULL, proposed INTEGER NOT NULL, refused INTEGER NOT NULL, warnings INTEGER NOT NULL
  );
  CREATE TABLE findings (
    id TEXT NOT NULL, outcome TEXT NOT NULL, class TEXT NOT NULL, selector TEXT NOT NULL, locator TEXT NOT NULL,
    place TEXT NOT NULL, reason TEXT NOT NULL, tests TEXT NOT NULL, first_seen TEXT NOT NULL, last_seen TEXT NOT NULL,
    runs INTEGER NOT NULL, streak INTEGER NOT NULL,
    PRIMARY KEY (id, outcome)
  );
  CREATE TABLE remedies (remedy TEXT PRIMARY KEY, tries REAL NOT NULL, worked REAL NOT NULL) WITHOUT ROWID;
  `,
  // The old fingerprints are marked, so that none is confirmed and each step is recorded again, with its page.
  `
  CREATE TABLE skeletons (digest TEXT NOT NULL UNIQUE, body BLOB NOT NULL);
  ALTER TABLE records ADD COLUMN skeleton TEXT;
  ALTER TABLE pending ADD COLUMN skeleton TEXT;
  CREATE INDEX records_by_skeleton ON records (skeleton);
  UPDATE records SET print = replace(print, ':', ':!');
  UPDATE pending SET print = replace(print, ':', ':!');
  `,
  `
  CREATE TABLE baselines (project TEXT NOT NULL, test TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (project, test));
  `,
  `
  CREATE TABLE flakes (
    test TEXT NOT NULL, cause TEXT NOT NULL, name TEXT NOT NULL,
    flakes INTEGER NOT NULL, runs INTEGER NOT NULL, last_seen TEXT NOT NULL,
    PRIMARY KEY (test, cause)
  );
  `,
];

export const FORMAT = MIGRATIONS.length;
