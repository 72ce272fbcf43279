import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { anyOverlap, applyEdits, lineAfter } from '../../patch/apply-edits.js';
import { type Change, changesOf, type FixPlan } from '../../patch/fix-plan.js';
import { type Recovered, recoverOriginal } from '../../patch/recover-original.js';
import { isInRepository, isOwnFile, repositoryRoot } from '../../patch/repository-root.js';
import { ExplainedError, firstLineOf } from '../../portable/errors.js';
import type { Write } from './write-all.js';

/** A file that changes may be written to. */
export interface Target extends Recovered {
  file: string;
  path: string;
  current: string;
}

/** Reads the files of some changes, and refuses them all if writing to one could lose someone's work. */
export function openTargets(plan: FixPlan, changes: Change[], root: string, allowDirty = false): Target[] {
  const open = (file: string): Target | string => {
    if (!existsSync(resolve(root, file))) return `${file} no longer exists. Run the tests again.`;
    const path = realpathSync(resolve(root, file));
    if (!isOwnFile(path, repositoryRoot(root))) return `${file} is outside the repository or in node_modules.`;
    const current = readFileSync(path, 'utf8');
    const recovered = recoverOriginal(current, changesOf(plan, file));
    if (!recovered) return `${file} has changed since the run. Run the tests again.`;
    const pending = changes.filter((change) => change.file === file && !recovered.applied.includes(change));
    const risk = pending.length > 0 && !allowDirty && riskOfLoss(path, recovered.asSaved(recovered.original));
    if (risk) return `${file} ${risk}, or pass --allow-dirty.`;
    const edits = [...recovered.applied, ...pending].flatMap((change) => change.edits);
    if (anyOverlap(edits)) return `two changes to ${file} overlap. Apply one, then run the tests again.`;
    return { file, path, current, ...recovered };
  };
  const opened = [...new Set(changes.map((change) => change.file))].map(open);
  const problems = opened.filter((target) => typeof target === 'string');
  if (problems.length > 0) throw new ExplainedError(`nothing was changed:\n  ${problems.join('\n  ')}`);
  return opened.filter((target) => typeof target !== 'string');
}

/** The changes that a file is to hold: these, and those that it holds already unless they are among `without`. */
function heldBy({ file, applied }: Target, changes: Change[], without: Change[]): Change[] {
  const kept = applied.filter((held) => !without.includes(held));
  return [...new Set([...kept, ...changes.filter((change) => change.file === file)])];
}

/** What gives the files these changes, and takes out any other of `without` that they hold. */
export function writesOf(targets: Target[], changes: Change[], without: Change[] = []): Write[] {
  return targets
    .map((target) => {
      const edits = heldBy(target, changes, without).flatMap((change) => change.edits);
      return { path: target.path, before: target.current, after: target.asSaved(applyEdits(target.original, edits)) };
    })
    .filter(({ before, after }) => before !== after);
}

/** Where a line of the file as it is would be after that write. */
export function movedLine(line: number, target: Target, changes: Change[], without: Change[]): number {
  const { original, applied } = target;
  let inOriginal = 1;
  while (lineAfter(inOriginal, original, applied) < line) inOriginal++;
  return lineAfter(inOriginal, original, heldBy(target, changes, without));
}

/** Why git could not bring the file back. Fixes that an earlier `apply` wrote do not count: `original` has none. */
function riskOfLoss(path: string, original: string): string | undefined {
  const cwd = dirname(path);
  const name = basename(path);
  const git = (args: string[], input = ''): SpawnSyncReturns<string> =>
    spawnSync('git', ['--literal-pathspecs', ...args], { cwd, input, encoding: 'utf8' });
  const { error, status, stdout, stderr } = git(['status', '--porcelain', '--untracked-files=all', '--', name]);
  if (status && !error && isInRepository(cwd))
    return `may have uncommitted changes, and git cannot tell (${firstLineOf(stderr)}). Run "git status" for its advice`;
  if (!stdout) return undefined;
  const isCommitted =
    git(['hash-object', '--stdin', `--path=${name}`], original).stdout === git(['rev-parse', `HEAD:./${name}`]).stdout;
  return isCommitted ? undefined : 'has uncommitted changes. Commit them first';
}
