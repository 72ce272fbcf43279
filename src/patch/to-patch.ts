import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { structuredPatch } from 'diff';
import { pathFrom } from '../events/link.js';
import { applyEdits } from './apply-edits.js';
import { changesOf, type FixPlan } from './fix-plan.js';
import { recoverOriginal } from './recover-original.js';
import { repositoryRoot } from './repository-root.js';

/**
 * The plan's fixes as `git apply` takes them from the repository's root, or '' if there are none. A file that holds
 * some of them already is compared as it was in the run, and one that changed in any other way is left out.
 */
export function toPatch(plan: FixPlan, root: string): string {
  const files = [...new Set(plan.fixes.map((fix) => fix.file))].sort();
  return files.map((file) => patchOf(file, plan, realpathSync(root))).join('');
}

function patchOf(file: string, plan: FixPlan, root: string): string {
  const path = resolve(root, file);
  const recovered = existsSync(path) && recoverOriginal(readFileSync(path, 'utf8'), changesOf(plan, file));
  if (!recovered) return '';
  const edits = plan.fixes.filter((fix) => fix.file === file).flatMap((fix) => fix.edits);
  const [a, b] = ['a', 'b'].map((side) => quotePath(`${side}/${pathFrom(repositoryRoot(root), path)}`));
  // Git ends a name that holds a space with a tab.
  const end = a?.includes(' ') ? '\t' : '';
  const hunks = toHunks(recovered.original, applyEdits(recovered.original, edits), 3);
  return `diff --git ${a} ${b}\n--- ${a}${end}\n+++ ${b}${end}\n${hunks}`;
}

function quotePath(path: string): string {
  const inOctal = (char: string): string =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const escaped = path.replace(/["\\\p{Cc}]/gu, inOctal);
  return escaped === path ? path : `"${escaped}"`;
}

/** The hunks of a unified diff, with no file header. */
export function toHunks(before: string, after: string, context: number): string {
  const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;
  return structuredPatch('', '', before, after, '', '', { context })
    .hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ])
    .map((line) => `${line}\n`)
    .join('');
}
