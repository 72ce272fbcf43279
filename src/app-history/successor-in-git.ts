import { diffArrays } from 'diff';
import { changesWith } from './changes-with.js';
import { hunksOf } from './hunks-of.js';

const LONGEST_SUCCESSOR = 80; // Characters. A longer change is no rename.
const MOST_EDITS_IN_A_HUNK = 2000; // With more, a hunk is a rewrite, and comparing it would take long.

/** What took the place of a name or a text, in the latest change to the repository that replaced it. */
export async function successorInGit(root: string, token: string): Promise<string | undefined> {
  if (/[\0\n]/.test(token)) return undefined;
  // Without a repository, or in one that is too large to search, there is just no answer.
  const changes = await changesWith(root, token, 'HEAD').catch(() => []);
  return changes.map(({ diff }) => successorIn(diff, token)).find(Boolean);
}

/** The same for one diff with no context. If its hunks disagree, there is none. */
export function successorIn(diff: string, token: string): string | undefined {
  const found = hunksOf(diff).flatMap(
    ({ removed, added }) => successorInHunk(removed.join('\n'), added.join('\n'), token) ?? [],
  );
  return new Set(found).size === 1 ? found[0] : undefined;
}

const piecesOf = (text: string): string[] => text.match(/[\p{L}\p{N}_-]+|./gsu) ?? [];

function successorInHunk(before: string, after: string, token: string): string | undefined {
  const old = piecesOf(before);
  const wanted = piecesOf(token);
  const start = old.findIndex((_, at) => wanted.every((piece, index) => old[at + index] === piece));
  if (start < 0) return undefined;
  // What is added counts only if all that it replaces lies within the token.
  let at = 0;
  let removedFrom: number | undefined;
  const inside: string[] = [];
  for (const { value, added, removed } of diffArrays(old, piecesOf(after), { maxEditLength: MOST_EDITS_IN_A_HUNK }) ??
    []) {
    const end = start + wanted.length;
    if (added && (removedFrom ?? at) >= start && at <= end) inside.push(...value);
    else if (added && removedFrom !== undefined && removedFrom < end && at > start) return undefined;
    else if (!added && !removed) inside.push(...value.slice(Math.max(0, start - at), Math.max(0, end - at)));
    removedFrom = removed ? at : undefined;
    if (!added) at += value.length;
  }
  const successor = inside.join('').trim();
  return successor !== token && /^[^\n<>{}]+$/.test(successor) && successor.length <= LONGEST_SUCCESSOR
    ? successor
    : undefined;
}
