import { createReadStream, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';
import { checkSize, type Files, openZip, type Zip } from './open-zip.js';
import { type Reported, readReports } from './read-reports.js';

const ZIP_DEPTH = 3; // A trace in a blob report in a CI artifact.

export interface FoundTrace {
  /** Its path, which may go on inside a zip. */
  place: string;
  /** The name of the folder that it lies in. */
  folder: string;
  /** Open only until the next trace is asked for. */
  files: Files;
  /** What a report around it says of its test. */
  reported: Reported | undefined;
}

export type Found = FoundTrace | { place: string; error: unknown };

type Container = Files & Pick<Zip, 'openInner'>;

const NEVER_ENTERED = ['node_modules', '.git'];

/** The traces in a file or a folder. A zip that is no trace, such as a blob report or a CI artifact, is a folder too. */
export async function* findTraces(path: string): AsyncGenerator<Found> {
  const isFolder = statSync(path).isDirectory();
  // The traces of an HTML report lie beside its page.
  const isWhole = isFolder || basename(path) === 'index.html';
  const folder = isFolder ? path : dirname(path);
  const onDisk: Container = {
    names: isWhole ? namesBelow(folder) : [basename(path)],
    openInner: (name) => openZip(join(folder, name)),
    stream: (name) => createReadStream(join(folder, name)),
    read(name) {
      checkSize(name, statSync(join(folder, name)).size);
      return readFile(join(folder, name));
    },
  };
  yield* search(onDisk, folder, isWhole ? onDisk.names.filter(isZip) : onDisk.names, 1);
}

const isZip = (name: string): boolean => /\.zip$/i.test(name);

/** Links are not followed, so the walk ends. */
function namesBelow(root: string, folder = ''): string[] {
  const entries = unlessThrown(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries
    .flatMap((entry) => {
      const name = posix.join(folder, entry.name);
      if (entry.isDirectory()) return NEVER_ENTERED.includes(entry.name) ? [] : namesBelow(root, name);
      return entry.isFile() ? [name] : [];
    })
    .sort();
}

async function* search(container: Container, at: string, zips: string[], depth: number): AsyncGenerator<Found> {
  if (zips.length === 0) {
    const error = new ExplainedError('it holds no trace. Tests leave traces when they run with --trace=on');
    return yield { place: at, error };
  }
  const reports = await readReports(container);
  for (const name of zips) {
    const place = join(at, name);
    let zip: Zip | undefined;
    try {
      if (depth > ZIP_DEPTH) throw new ExplainedError(`it lies more than ${ZIP_DEPTH} zips deep`);
      zip = await container.openInner(name);
      if (zip.names.some((entry) => /^[^/]+\.trace$/.test(entry)))
        yield { place, folder: basename(dirname(resolve(place))), files: zip, reported: reports.get(name) };
      else yield* search(zip, place, zip.names.filter(isZip), depth + 1);
    } catch (error) {
      yield { place, error };
    } finally {
      zip?.close();
    }
  }
}
