import { buffer } from 'node:stream/consumers';
import { type Entry, fromBufferPromise, openPromise, type ZipFile } from 'yauzl';
import { ExplainedError, firstLineOf } from '../../portable/errors.js';
import { MEGABYTE } from './thresholds.js';

const LARGEST_ENTRY = 500 * MEGABYTE; // All but a log is read whole, and Node's longest string is little more.
/** How much may be unpacked from one file on disk. Traces shrink to a tenth or so, and a zip bomb to a thousandth. */
const UNPACKED = { atLeast: 100 * MEGABYTE, times: 100 };
const MOST_ENTRIES = 200_000; // In one zip. An hour's trace has fewer screenshots.

/** The files of a folder or a zip, by names with forward slashes. */
export interface Files {
  names: string[];
  read(name: string): Promise<Buffer>;
  stream(name: string): AsyncIterable<Buffer>;
}

export interface Zip extends Files {
  openInner(name: string): Promise<Zip>;
  close(): void;
}

/** The bytes that may yet be unpacked. The zips inside a zip draw on the same. */
interface Allowance {
  left: number;
}

const OPTIONS = { lazyEntries: true, autoClose: false };

/**
 * Entries are never written to disk, so their names lead nowhere. A limit is checked against the size that an
 * entry declares, before any of it is unpacked; yauzl stops one that turns out larger.
 */
export async function openZip(source: string | Buffer): Promise<Zip> {
  const file = await asZip(
    typeof source === 'string' ? openPromise(source, OPTIONS) : fromBufferPromise(source, OPTIONS),
  );
  return list(file, { left: UNPACKED.atLeast + UNPACKED.times * file.fileSize });
}

async function list(file: ZipFile, allowance: Allowance): Promise<Zip> {
  const entries = await asZip(entriesOf(file)).catch((error: unknown) => {
    file.close();
    throw error;
  });
  async function* stream(name: string): AsyncGenerator<Buffer> {
    const entry = entries.get(name);
    if (!entry) throw new ExplainedError(`it is damaged: ${name} is missing`);
    checkSize(name, entry.uncompressedSize);
    if (entry.uncompressedSize > allowance.left)
      throw new ExplainedError(`it unpacks to more than ${UNPACKED.times} times its size, as no trace does`);
    allowance.left -= entry.uncompressedSize;
    try {
      yield* await file.openReadStreamPromise(entry);
    } catch (error) {
      refuse(error);
    }
  }
  const read = (name: string): Promise<Buffer> => buffer(stream(name));
  return {
    names: [...entries.keys()],
    read,
    stream,
    openInner: async (name) => list(await asZip(fromBufferPromise(await read(name), OPTIONS)), allowance),
    close: () => file.close(),
  };
}

async function entriesOf(file: ZipFile): Promise<Map<string, Entry>> {
  if (file.entryCount > MOST_ENTRIES)
    throw new ExplainedError(`it has ${file.entryCount} entries, and the limit is ${MOST_ENTRIES}`);
  const entries = new Map<string, Entry>();
  for await (const entry of file.eachEntry()) entries.set(entry.fileName, entry);
  return entries;
}

export function checkSize(name: string, bytes: number): void {
  if (bytes > LARGEST_ENTRY)
    throw new ExplainedError(
      `${name} has ${Math.ceil(bytes / MEGABYTE)} MB, and the limit is ${LARGEST_ENTRY / MEGABYTE} MB`,
    );
}

const asZip = <Result>(work: Promise<Result>): Promise<Result> => work.catch(refuse);

function refuse(error: unknown): never {
  if (error instanceof ExplainedError) throw error;
  const cause = error instanceof Error && 'syscall' in error ? 'it cannot be read' : 'it is damaged, or is no zip';
  throw new ExplainedError(`${cause} (${firstLineOf(error).replace(/\. .*|\.$/, '')})`);
}
