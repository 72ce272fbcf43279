import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOwnFile, repositoryRoot } from '../../patch/repository-root.js';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';

export interface Write {
  path: string;
  before: string;
  after: string;
}

export interface Transaction {
  /** Leaves the files as they are now. */
  keep(): void;
  /** Puts back each file that nobody has edited since, and gives the paths of the others. */
  undo(): string[];
}

const JOURNAL = 'unfinished-edits.json';

/** Writes every file or none. A journal stays until the transaction ends, so that a killed process can be undone. */
export function writeAll(writes: Write[], reportDir: string): Transaction {
  const stale = writes.find(({ path, before }) => unlessThrown(() => readFileSync(path, 'utf8')) !== before);
  if (stale) throw new ExplainedError(`${stale.path} changed while the tests ran, and is left as it is.`);
  const journal = join(reportDir, JOURNAL);
  writeFileSync(journal, JSON.stringify({ pid: process.pid, writes }));
  const keep = (): void => rmSync(journal, { force: true });
  const undo = (): string[] => {
    const edited = writes.filter((write) => !restore(write));
    keep();
    return edited.map(({ path }) => path);
  };
  for (const { path, before, after } of writes) {
    try {
      writeFileSync(path, after);
    } catch (error) {
      // A full disk leaves the file cut short.
      if (readFileSync(path, 'utf8') !== before) writeFileSync(path, before);
      undo();
      throw new ExplainedError(`nothing was changed, because ${path} cannot be written: ${(error as Error).message}`);
    }
  }
  return { keep, undo };
}

/** Does some work while the files are written, and then puts them back, also if the process is told to end. */
export async function whileWritten<Result>(
  writes: Write[],
  reportDir: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const trial = writeAll(writes, reportDir);
  // Playwright may take a while to stop, and an impatient caller may kill us meanwhile.
  signal?.addEventListener('abort', trial.undo);
  process.on('exit', trial.undo);
  let result: Result;
  let edited: string[];
  try {
    result = await work();
  } finally {
    signal?.removeEventListener('abort', trial.undo);
    process.off('exit', trial.undo);
    edited = trial.undo();
  }
  if (edited.length > 0)
    throw new ExplainedError(`${edited.join(', ')} changed while the tests ran, and still holds the unverified fixes.`);
  return result;
}

/** Undoes what a killed `apply` or `verify` left behind. */
export function undoUnfinished(reportDir: string, root: string): void {
  const journal = join(reportDir, JOURNAL);
  if (!existsSync(journal)) return;
  const { pid, writes } = readJournal(journal);
  if (pid && isRunning(pid))
    throw new ExplainedError(
      `process ${pid} is verifying fixes here. Wait for it; if it is something else, delete ${journal}.`,
    );
  for (const write of writes) {
    if (existsSync(write.path) && isOwnFile(realpathSync(write.path), repositoryRoot(root))) restore(write);
  }
  rmSync(journal);
}

function readJournal(path: string): { pid?: number; writes: Write[] } {
  // The journal is written first, so if it is cut short no source was touched.
  return unlessThrown(() => JSON.parse(readFileSync(path, 'utf8'))) ?? { writes: [] };
}

function restore({ path, before, after }: Write): boolean {
  const current = existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  if (current === after) writeFileSync(path, before);
  return current === after || current === before;
}

const isRunning = (pid: number): boolean => unlessThrown(() => process.kill(pid, 0)) ?? false;
