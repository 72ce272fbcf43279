import type { Change, Fix, FixPlan, TestRef } from '../patch/fix-plan.js';
import { pickChanges, readPlan } from '../patch/read-plan.js';
import { ExplainedError, firstLineOf } from '../portable/errors.js';
import { type CarriedOptions, type CarriedResult, verifyCarried } from './carry/verify-carried.js';
import { rerunTests, resultsOf } from './runner/rerun-tests.js';
import type { TriedRun } from './runner/step-reporter.js';
import { openTargets, withCurrentLine, writesOf } from './write/open-targets.js';
import { undoUnfinished, whileWritten, writeAll } from './write/write-all.js';

export interface VerifyOptions extends CarriedOptions {
  /** Ids of fixes, carried edits or findings, files, or `file:line`. Without it, every fix and carried edit. */
  only?: string[] | undefined;
  /** Told the ids of the changes that are proven, as soon as they are in the sources to stay. */
  onKept(ids: string[]): Promise<void>;
}

export interface VerifyResult {
  /** These stay in the sources. */
  verified: Fix[];
  rolledBack: { fix: Fix; failures: { test: TestRef; reason: string }[] }[];
  carried: CarriedResult;
}

/** Keeps the fixes whose tests pass with healing off, and then the carried edits that it can prove. */
export async function verifyFixes(options: VerifyOptions): Promise<VerifyResult> {
  const plan = readPlan(options.reportDir);
  undoUnfinished(options.reportDir, options.root);
  const picked = pickChanges(plan, { only: options.only, carried: true });
  const fixes = plan.fixes.filter((fix) => picked.includes(fix));
  const edits = (plan.carried ?? []).filter((edit) => picked.includes(edit));
  const suggestion = picked.find((change) => ![...fixes, ...edits].some((known) => known === change));
  if (suggestion)
    throw new ExplainedError(`${suggestion.id} is a suggestion. Take it with apply; verify checks only fixes.`);
  const keep = async (kept: Change[]): Promise<void> => {
    if (kept.length > 0) await options.onKept(kept.map(({ id }) => id));
  };
  const result = await tryFixes(plan, fixes, options);
  await keep(result.verified);
  const carried = edits.length > 0 ? await verifyCarried(plan, edits, options) : { proven: [], unproven: [] };
  await keep(carried.proven);
  return { ...result, carried };
}

async function tryFixes(plan: FixPlan, fixes: Fix[], options: VerifyOptions): Promise<Omit<VerifyResult, 'carried'>> {
  const { root, reportDir, allowDirty, signal } = options;
  if (fixes.length === 0) return { verified: [], rolledBack: [] };
  const targets = openTargets(plan, fixes, root, allowDirty);
  const tests = new Map(fixes.flatMap((fix) => decisiveTests(fix, plan)).map((test) => [test.id, test]));
  const moved = [...tests.values()].map((test) => withCurrentLine(test, targets, fixes));
  const run = await whileWritten(writesOf(targets, fixes), reportDir, signal, () => rerunTests(moved, options));
  const reasons = new Map(moved.map((test) => [test.id, whyFailed(test, run)]));
  const judged = fixes.map((fix) => ({
    fix,
    failures: decisiveTests(fix, plan).flatMap((test) => {
      const reason = reasons.get(test.id);
      return reason === undefined ? [] : [{ test, reason }];
    }),
  }));
  const rolledBack = judged.filter((result) => result.failures.length > 0);
  const verified = judged.filter((result) => result.failures.length === 0).map(({ fix }) => fix);
  writeAll(writesOf(targets, verified, fixes), reportDir).keep();
  return { verified, rolledBack };
}

// A test that also needed, say, an overlay closed fails with healing off whatever the fix is worth.
function decisiveTests(fix: Fix, plan: FixPlan): TestRef[] {
  const repaired = fix.tests.filter(({ id }) => !plan.unrepairedTests.includes(id));
  return repaired.length > 0 ? repaired : fix.tests;
}

function whyFailed(test: TestRef, run: TriedRun): string | undefined {
  const results = resultsOf(test, run);
  const failed = results.find(({ outcome }) => outcome !== 'passed');
  return results.length > 0 && !failed
    ? undefined
    : firstLineOf(failed?.errors[0] ?? run.errors[0] ?? 'it did not run');
}
