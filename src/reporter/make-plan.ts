import type { Use } from '../events/worker-event.js';
import type { Occurrence, PlanInput, TestRef } from '../patch/fix-plan.js';
import { planFixes } from '../patch/plan-fixes.js';
import { folderInPatch, toPatch } from '../patch/to-patch.js';
import { compare, confirms, distinctTests, type FindingGroup, groupBy } from './group-findings.js';
import type { LogEntry } from './log-entry.js';
import { withoutBuildOutput } from './without-build-output.js';

/** Loaded only when a run has findings, since it brings in the parser. */
export async function makePlan(
  project: Omit<PlanInput, 'findings' | 'uses'>,
  groups: FindingGroup[],
  used: Iterable<{ test: TestRef; uses: Use[] }>,
): Promise<Extract<LogEntry, { type: 'plan' }>> {
  const planned = await planFixes({ ...project, findings: groups.flatMap(occurrencesOf), uses: distinctUses(used) });
  const plan = await withoutBuildOutput(planned, project.root);
  return { type: 'plan', plan, patch: toPatch(plan, project.root), folder: folderInPatch(project.root) };
}

function occurrencesOf({ id, occurrences }: FindingGroup): Occurrence[] {
  const alike = groupBy(occurrences, (occurrence) => {
    const { chain, stack, replacement, suggestion, renames } = occurrence.finding;
    return JSON.stringify([chain, stack, replacement, suggestion, renames, confirms(occurrence)]);
  });
  return alike.map((same) => ({
    id,
    finding: same[0].finding,
    confirmed: confirms(same[0]),
    tests: distinctTests(same),
  }));
}

function distinctUses(used: Iterable<{ test: TestRef; uses: Use[] }>): { use: Use; tests: TestRef[] }[] {
  const distinct = new Map<string, { use: Use; by: { test: TestRef }[] }>();
  for (const { test, uses } of used) {
    const user = { test };
    for (const use of uses) {
      const key = JSON.stringify(use);
      const entry = distinct.get(key) ?? { use, by: [] };
      entry.by.push(user);
      distinct.set(key, entry);
    }
  }
  return [...distinct].sort(([a], [b]) => compare(a, b)).map(([, { use, by }]) => ({ use, tests: distinctTests(by) }));
}
