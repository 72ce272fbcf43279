import { createHash } from 'node:crypto';
import type { Change, Edit } from './fix-plan.js';

const MAX_READINGS = 2000; // Each insertion can be read in two ways, and an edited file matches none.

export interface Recovered {
  /** The file as it was at the time of the run. */
  original: string;
  /** The changes that it holds now. */
  applied: Change[];
  /** Gives a text of the run the line endings that the file has here. */
  asSaved(text: string): string;
}

type Reading = Omit<Recovered, 'asSaved'>;

const unchanged = (text: string): string => text;
const toLf = (text: string): string => text.replaceAll('\r\n', '\n');
const toCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/**
 * Reads a file as the run's version plus some of its changes. The run may have been on a system where git checks it
 * out with other line endings. Any other difference gives `undefined`.
 */
export function recoverOriginal(current: string, changes: readonly Change[]): Recovered | undefined {
  for (const [asInRun, asSaved] of [
    [unchanged, unchanged],
    [toLf, toCrlf],
    [toCrlf, toLf],
  ] as const) {
    const reading = asSaved(asInRun(current)) === current && undoChanges(asInRun(current), changes);
    if (reading) return { ...reading, asSaved };
  }
  return undefined;
}

function undoChanges(current: string, changes: readonly Change[]): Reading | undefined {
  const expected = changes[0]?.fileHash;
  if (hashOf(current) === expected) return { original: current, applied: [] };
  const edits = changes
    .flatMap((change) => change.edits.map((edit): [Edit, Change] => [edit, change]))
    .sort(([a], [b]) => a.start - b.start || a.before.length - b.before.length);
  let readings = 0;

  // `text` is restored up to the edit at `index`, so that edit's position holds in it.
  function undo(text: string, index: number, held: Map<Change, boolean>): Reading | undefined {
    if (readings > MAX_READINGS) return undefined;
    const next = edits[index];
    if (!next) {
      readings++;
      return hashOf(text) === expected ? { original: text, applied: changes.filter((c) => held.get(c)) } : undefined;
    }
    const [{ start, before, after }, change] = next;
    const leave = (): Reading | undefined =>
      held.get(change) ? undefined : undo(text, index + 1, new Map(held).set(change, false));
    if (held.get(change) === false || !text.startsWith(after, start)) return leave();
    const restored = text.slice(0, start) + before + text.slice(start + after.length);
    if (before.length > after.length && text.startsWith(before, start))
      return leave() ?? undo(restored, index + 1, new Map(held).set(change, true));
    return undo(restored, index + 1, new Map(held).set(change, true)) ?? leave();
  }
  return undo(current, 0, new Map());
}

export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
