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
    throw new MemoryFault(
      'no-sqlite',
      `SQLite did not load, so there is no memory (${firstLineOf(error)}). Use Node 22.13 or later, which has its own. On Node ${process.versions.node}, ${ADVICE}`,
    );
  }
}

const ADVICE = 'TODO';
