import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { ExplainedError } from '../portable/errors.js';
import { anyOverlap, applyEdits, lineAfter } from './apply-edits.js';
import type { TestRef } from './fix-plan.js';
import { type Change, changesOf, type FixPlan } from './fix-plan.js';
import { type Recovered, recoverOriginal } from './recover-original.js';
import { isOwnFile, repositoryRoot } from './repository-root.js';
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
    if (pending.length > 0 && !allowDirty && isDirty(path, recovered.original))
      return `${file} has uncommitted changes. Commit them first, or pass --allow-dirty.`;
    const edits = [...recovered.applied, ...pending].flatMap((change) => change.edits);
    if (anyOverlap(edits)) return `two changes to ${file} overlap. Apply one, then run the tests again.`;
    return { file, path, current, ...recovered };
  };
  const opened = [...new Set(changes.map((change) => change.file))].map(open);
  const problems = opened.filter((target) => typeof target === 'string');
  if (problems.length > 0) throw new ExplainedError(`nothing was changed:\n  ${problems.join('\n  ')}`);
  return opened.filter((target) => typeof target !== 'string');
}

/** The file's text with the changes that it holds, and these as well. */
function textWith({ file, original, applied }: Target, changes: Change[]): string {
  const held = new Set([...applied, ...changes.filter((change) => change.file === file)]);
  return applyEdits(
    original,
    [...held].flatMap((change) => change.edits),
  );
}

/** What gives the files these changes, and takes out any other of `without` that they hold. */
export function writesOf(targets: Target[], changes: Change[], without: Change[] = []): Write[] {
  return targets
    .map((target) => {
      const applied = target.applied.filter((held) => !without.includes(held));
      return { path: target.path, before: target.current, after: textWith({ ...target, applied }, changes) };
    })
    .filter(({ before, after }) => before !== after);
}

// Fixes that an earlier `apply` wrote do not count: without them, the file is what git has.
function isDirty(path: string, original: string): boolean {
  const name = basename(path);
  const git = (args: string[], input = ''): string =>
    spawnSync('git', ['--literal-pathspecs', ...args], { cwd: dirname(path), input, encoding: 'utf8' }).stdout ?? '';
  if (!git(['status', '--porcelain', '--untracked-files=all', '--', name])) return false;
  return git(['hash-object', '--stdin', `--path=${name}`], original) !== git(['rev-parse', `HEAD:./${name}`]);
}

/** A test at the line that it has once these changes are written. */
export function withCurrentLine(test: TestRef, targets: Target[], changes: Change[]): TestRef {
  const target = targets.find(({ file }) => file === test.file);
  if (!target) return test;
  const held = new Set([...target.applied, ...changes.filter(({ file }) => file === test.file)]);
  return { ...test, line: lineAfter(test.line, target.original, held) };
}
