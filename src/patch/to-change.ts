import { applyEdits } from './apply-edits.js';
import type { Change, Edit, Occurrence } from './fix-plan.js';
import { hashOf } from './recover-original.js';
import type { SourceFile } from './source/source-file.js';
import { toHunks } from './to-hunks.js';

export function toChange(source: SourceFile, unsorted: Edit[], occurrences: Occurrence[]): Change {
  const { file, text } = source;
  const edits = unsorted.toSorted((a, b) => a.start - b.start);
  return {
    id: shortId([file, edits]),
    file,
    line: text.slice(0, edits[0]?.start).split('\n').length,
    // No context: the lines around may hold what the test types.
    hunk: toHunks(text, applyEdits(text, edits), 0),
    ...originOf(occurrences),
    edits,
    fileHash: hashOf(text),
  };
}

export function originOf(occurrences: Occurrence[]): Pick<Change, 'findingIds' | 'tests'> {
  return {
    findingIds: [...new Set(occurrences.map(({ id }) => id))],
    tests: [...new Map(occurrences.flatMap(({ tests }) => tests).map((test) => [test.id, test])).values()],
  };
}

export function shortId(identity: unknown): string {
  return hashOf(JSON.stringify(identity)).slice(0, 8);
}
