import type { CarriedEdit, Change, SuggestedFix } from '../../patch/fix-plan.js';
import { pickChanges, readPlan, type Wanted } from '../../patch/read-plan.js';
import { openTargets, writesOf } from './open-targets.js';
import { writeAll } from './write-all.js';

export interface ApplyOptions extends Wanted {
  root: string;
  reportDir: string;
  dryRun?: boolean | undefined;
  allowDirty?: boolean | undefined;
  /** Asked about each change before any is written. Without it, all are taken. */
  confirm?(change: Change): Promise<boolean>;
}

export interface ApplyResult {
  /** In a dry run, those that would be applied. */
  applied: Change[];
  alreadyApplied: Change[];
  declined: Change[];
  /** The suggestions that were not taken. */
  suggestions: SuggestedFix[];
  /** The carried edits that are not proven. Only `verify` writes them. */
  carried: CarriedEdit[];
}

/** Writes the last run's fixes to the sources, all or nothing. Throws a `ExplainedError` if a file is not safe to write. */
export async function applyFixes(options: ApplyOptions): Promise<ApplyResult> {
  const { root, reportDir, dryRun, allowDirty, confirm } = options;
  const plan = readPlan(reportDir);
  const picked = pickChanges(plan, { only: options.only, suggestions: options.suggestions });
  const held = openTargets(plan, picked, root, allowDirty || dryRun).flatMap((target) => target.applied);
  const applied: Change[] = [];
  const declined: Change[] = [];
  for (const change of picked.filter((candidate) => !held.includes(candidate)))
    (!confirm || (await confirm(change)) ? applied : declined).push(change);
  if (!dryRun && applied.length > 0) {
    // Read again, since a file may have been edited while the questions were open.
    writeAll(writesOf(openTargets(plan, applied, root, allowDirty), applied));
  }
  const taken = new Set([...picked, ...held].map(({ id }) => id));
  return {
    applied,
    alreadyApplied: picked.filter((change) => held.includes(change)),
    declined,
    suggestions: plan.suggestions.filter(({ id }) => !taken.has(id)),
    carried: (plan.carried ?? []).filter(({ state }) => state === 'unproven'),
  };
}
