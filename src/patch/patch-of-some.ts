import { parsePatch, type StructuredPatchHunk } from 'diff';
import { headerOf, toHunks } from './diff-text.js';
import type { Change, Edit } from './fix-plan.js';

export const CONTEXT_LINES = 3; // Around a change in a patch, as git has by default.

export interface Choice extends Pick<Change, 'file' | 'hunk'> {
  isInPatch: boolean;
}

/**
 * A patch of some of a run's changes, made with no source file at hand: all that is known of a file is the lines in the
 * run's whole `patch` and in the changes. The lines around a change that is not in `patch` are kept nowhere, since they
 * may hold what a test types, so with one of those the result has no context. Gives `undefined` if two changes overlap.
 */
export function patchOfSome(chosen: Choice[], patch: string, folder: string): string | undefined {
  const context = chosen.every(({ isInPatch }) => isInPatch) ? CONTEXT_LINES : 0;
  const ofFiles = patch.split(/^(?=diff --git )/m);
  const parts = [...new Set(chosen.map(({ file }) => file))].sort().map((file) => {
    const header = headerOf(decodeURIComponent(new URL(escaped(folder + file), 'file:///').pathname.slice(1)));
    const hunks = chosen.filter((change) => change.file === file).flatMap(({ hunk }) => hunksIn(hunk));
    const around = hunksIn(ofFiles.find((part) => part.startsWith(header))?.slice(header.length) ?? '');
    const lines = knownLines([...around, ...hunks]);
    const edited = splice(
      lines.join(''),
      hunks.map((hunk) => toEdit(hunk, lines)),
    );
    return edited === undefined ? undefined : header + toHunks(lines.join(''), edited, context);
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** So that a URL can resolve the `..` in a path. */
const escaped = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

const hunksIn = (text: string): StructuredPatchHunk[] => (text ? (parsePatch(text)[0]?.hunks ?? []) : []);

/** A hunk's lines with their endings, before (`-`) or after (`+`) the change. */
function sideOf({ lines }: StructuredPatchHunk, sign: '-' | '+'): string[] {
  return lines.flatMap((line, index) =>
    [' ', sign].includes(line.charAt(0)) ? line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n') : [],
  );
}

/** The start of the file, up to the last hunk. A line that no hunk shows is stood in for by its number. */
function knownLines(hunks: StructuredPatchHunk[]): string[] {
  const length = Math.max(...hunks.map(({ oldStart, oldLines }) => oldStart - 1 + oldLines));
  const lines = Array.from({ length }, (_, index) => `\0${index}\n`);
  for (const hunk of hunks) lines.splice(hunk.oldStart - 1, hunk.oldLines, ...sideOf(hunk, '-'));
  return lines;
}

/** Only the characters that differ, so that two changes to one line can both be made. */
function toEdit(hunk: StructuredPatchHunk, lines: string[]): Edit {
  const before = sideOf(hunk, '-').join('');
  const after = sideOf(hunk, '+').join('');
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    start: lines.slice(0, hunk.oldStart - 1).join('').length + head,
    before: before.slice(head, before.length - tail),
    after: after.slice(head, after.length - tail),
  };
}

function splice(text: string, edits: Edit[]): string | undefined {
  let result = '';
  let position = 0;
  for (const { start, before, after } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < position) return undefined;
    result += text.slice(position, start) + after;
    position = start + before.length;
  }
  return result + text.slice(position);
}
