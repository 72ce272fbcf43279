import { accessSync, constants, readFileSync, rmSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { ExplainedError, firstLineOf, unlessThrown } from '../../portable/errors.js';

export interface Write {
  path: string;
  /** `undefined` for a file that does not exist yet. */
  before: string | undefined;
  after: string;
}

/** Writes every file or none. Each is replaced in one step, so a full disk or a kill leaves none cut off. */
export function writeAll(writes: Write[]): void {
  const stale = writes.find(({ path, before }) => unlessThrown(() => readFileSync(path, 'utf8')) !== before);
  if (stale) throw new ExplainedError(`nothing was changed, because ${stale.path} has been edited meanwhile.`);
  for (const [index, { path, before, after }] of writes.entries()) {
    try {
      // Replacing a file would get round its being read-only.
      if (before !== undefined) accessSync(path, constants.W_OK);
      replace(path, after);
    } catch (error) {
      for (const written of writes.slice(0, index)) undo(written);
      throw new ExplainedError(`nothing was changed, because ${path} cannot be written: ${firstLineOf(error)}`);
    }
  }
}

function replace(path: string, text: string): void {
  // The library's own write ignores a short count, which is how a full disk first shows.
  writeFileAtomic.sync(path, '', { tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
}

function undo({ path, before }: Write): void {
  if (before === undefined) rmSync(path);
  else replace(path, before);
}
