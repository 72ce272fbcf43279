import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { FORMAT } from './migrations.js';
import { writeMemory } from './with-memory.js';

/** Where SQLite's header keeps `user_version`. */
const FORMAT_OFFSET = 60;

/**
 * Before the workers start, does what they cannot, since they only read: rolls back a write that was cut off, and
 * upgrades an older format. Nearly always there is nothing to do, and SQLite is not loaded.
 */
export function prepareMemory(path: string): void {
  try {
    if (existsSync(`${path}-journal`) || formatInHeader(path) < FORMAT) writeMemory(path, () => {}, 1000);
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
