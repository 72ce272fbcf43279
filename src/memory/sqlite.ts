import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';
import { firstLineOf, unlessThrown } from '../portable/errors.js';
import { MemoryFault } from './memory-fault.js';

/** What Node's own SQLite and `better-sqlite3` have in common. */
export interface Connection {
  prepare(sql: string): {
    run(...parameters: unknown[]): { changes: number };
    all(...parameters: unknown[]): unknown[];
  };
  exec(sql: string): unknown;
  close(): unknown;
}

type Open = (path: string, readOnly: boolean) => Connection;

const require = createRequire(import.meta.url);
let loaded: Open | undefined;

/** SQLite is loaded only now, so that a missing binary is a fault like any other. Node's own needs no install script. */
export function openSqlite(path: string, readOnly: boolean): Connection {
  loaded ??= unlessThrown(loadBuiltIn) ?? loadPackage();
  return loaded(path, readOnly);
}

/** It is there from Node 22.13. */
function loadBuiltIn(): Open {
  const { emitWarning } = process;
  // Node calls it experimental as it loads, which every worker would print.
  process.emitWarning = () => {};
  try {
    const { DatabaseSync } = require('node:sqlite');
    return (path, readOnly) => new DatabaseSync(path, { readOnly });
  } finally {
    process.emitWarning = emitWarning;
  }
}

function loadPackage(): Open {
  try {
    const Driver: typeof BetterSqlite = require('better-sqlite3');
    // The binary is loaded by the first connection, not by the import.
    new Driver(':memory:').close();
    return (path, readonly) => new Driver(path, { readonly });
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND';
    const [cause, cure] = isMissing ? ['better-sqlite3 is not installed', INSTALL] : [firstLineOf(error), REBUILD];
    throw new MemoryFault(
      'no-sqlite',
      `SQLite did not load, so there is no memory (${cause}). Use Node 22.13 or later, which has its own. Or ${cure}.`,
    );
  }
}

// A package manager drops an optional package whose build fails. Later releases are reported to have no binary for Node 20.
const INSTALL = 'install Python, make and a C++ compiler, and run "npm install -D better-sqlite3@12.9"';
const REBUILD =
  'allow its build and run it: "npm install-scripts approve better-sqlite3" (from npm 11), then "npm rebuild better-sqlite3 --ignore-scripts=false". With pnpm, run "pnpm approve-builds"';
