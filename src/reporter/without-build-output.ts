import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { git } from '../app-history/git.js';
import { type Change, changesOf, type FixPlan, hasEdits, type SuggestedFix } from '../patch/fix-plan.js';
import { unlessThrown } from '../portable/errors.js';

const IN_BUILD_OUTPUT =
  'It is not patched, because this file is compiled or ignored by git, so an edit would not last. Make the change in its source, or run the tests from their sources, as with tsx.';

/** Turns the changes to files that a build writes into advice. */
export async function withoutBuildOutput(plan: FixPlan, root: string): Promise<FixPlan> {
  const files = [...new Set(changesOf(plan).map(({ file }) => file))];
  const built = new Set([
    ...(await ignoredAmong(files, root)),
    ...files.filter((file) => isCompiled(resolve(root, file))),
  ]);
  if (built.size === 0) return plan;
  const isBuilt = ({ file }: { file: string }): boolean => built.has(file);
  const lost = plan.fixes.filter(isBuilt);
  const suggestions = [
    ...lost.map((fix) => toAdvice(fix, 'locator', describe(fix))),
    ...plan.suggestions.map((next) => (isBuilt(next) && hasEdits(next) ? toAdvice(next, next.kind, next.text) : next)),
  ];
  return {
    ...plan,
    fixes: plan.fixes.filter((fix) => !isBuilt(fix)),
    suggestions,
    carried: plan.carried?.filter((edit) => !isBuilt(edit)),
    unrepairedTests: [...new Set([...plan.unrepairedTests, ...lost.flatMap(({ tests }) => tests.map(({ id }) => id))])],
  };
}

/** A line for each change that became advice. */
export const describeBuildOutput = ({ suggestions }: FixPlan): string[] =>
  suggestions
    .filter(({ text }) => text.endsWith(IN_BUILD_OUTPUT))
    .map(({ file, line, text }) => `${file}:${line}: ${text}`);

function toAdvice(
  { id, findingIds, file, line, tests }: Change,
  kind: SuggestedFix['kind'],
  text: string,
): SuggestedFix {
  return { id, findingIds, file, line, tests, kind, text: `${text} ${IN_BUILD_OUTPUT}` };
}

function describe({ hunk }: Change): string {
  const added = hunk.split('\n').flatMap((row) => (row.startsWith('+') ? row.slice(1).trim() : []));
  return `It should read: ${added.join(' ')}`;
}

const isCompiled = (path: string): boolean =>
  /^\/\/# sourceMappingURL=/m.test(unlessThrown(() => readFileSync(path, 'utf8')) ?? '');

/** Where the whole project is ignored, as in a scratch folder of another repository, that says nothing of its files. */
async function ignoredAmong(files: string[], root: string): Promise<string[]> {
  if (files.length === 0) return [];
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory', '--', ':/'];
  // Without git, or outside a repository, nothing is ignored.
  const ignored = (await git(root, args).catch(() => '')).split('\0').filter(Boolean);
  if (ignored.some((path) => /^(\.\.?\/)+$/.test(path))) return [];
  return files.filter((file) => ignored.some((path) => (path.endsWith('/') ? file.startsWith(path) : file === path)));
}
