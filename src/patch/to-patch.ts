import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathFrom } from '../events/link.js';
import { addTo } from '../portable/add-to.js';
import { applyEdits } from './apply-edits.js';
import { headerOf, toHunks } from './diff-text.js';
import { type Change, changesOf, type FixPlan } from './fix-plan.js';
import { CONTEXT_LINES } from './patch-of-some.js';
import { recoverOriginal } from './recover-original.js';
import { repositoryRoot } from './repository-root.js';

/**
 * The plan's fixes as `git apply` takes them from the repository's root, or '' if there are none. A file that holds
 * some of them already is compared as it was in the run, and one that changed in any other way is left out.
 */
export function toPatch(plan: FixPlan, root: string): string {
  const fixes = new Map<string, Change[]>();
  for (const fix of plan.fixes) addTo(fixes, fix.file, fix);
  const changes = new Map<string, Change[]>();
  for (const change of changesOf(plan)) addTo(changes, change.file, change);
  const folder = realpathSync(root);
  const repository = repositoryRoot(root);
  const patchOf = (file: string): string => {
    const path = resolve(folder, file);
    const recovered = existsSync(path) && recoverOriginal(readFileSync(path, 'utf8'), changes.get(file) ?? []);
    if (!recovered) return '';
    const edits = (fixes.get(file) ?? []).flatMap((fix) => fix.edits);
    const hunks = toHunks(recovered.original, applyEdits(recovered.original, edits), CONTEXT_LINES);
    return headerOf(pathFrom(repository, path)) + hunks;
  };
  return [...fixes.keys()].sort().map(patchOf).join('');
}

/** Where the config's folder is in the repository: empty, or a path with a slash at its end. */
export const folderInPatch = (root: string): string =>
  pathFrom(repositoryRoot(root), realpathSync(root)).replace(/.$/, '$&/');
