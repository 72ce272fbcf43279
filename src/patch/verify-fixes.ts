import { ExplainedError } from '../portable/errors.js';
import type { Change, Fix, FixPlan, TestRef } from './fix-plan.js';
import { openTargets, type Target, textWith } from './open-targets.js';
import { pickChanges, readPlan } from './read-plan.js';
import { type RerunOptions, rerunTests } from './rerun-tests.js';
import { undoUnfinished, type Write, writeAll } from './write-all.js';

export interface VerifyOptions extends RerunOptions {
  reportDir: string;
  /** Ids of fixes or findings, files, or `file:line`. Without it, every fix. */
  only?: string[] | undefined;
  allowDirty?: boolean | undefined;
}

export interface VerifyResult {
  /** These stay in the sources. The caller records them with `markVerified`. */
  verified: Fix[];
  rolledBack: { fix: Fix; failures: { test: TestRef; reason: string }[] }[];
}

/** Applies fixes, reruns their tests with healing off, and keeps the fixes whose tests pass. */
export async function verifyFixes(options: VerifyOptions): Promise<VerifyResult> {
  const { root, reportDir, allowDirty, signal } = options;
  const plan = readPlan(reportDir);
  undoUnfinished(reportDir, root);
  const picked = pickChanges(plan, { only: options.only });
  const fixes = plan.fixes.filter((fix) => picked.includes(fix));
  const suggestion = picked.find((change) => !fixes.some((fix) => fix === change));
  if (suggestion)
    throw new ExplainedError(`${suggestion.id} is a suggestion. Take it with apply; verify checks only fixes.`);
  if (fixes.length === 0) return { verified: [], rolledBack: [] };
  const targets = openTargets(plan, fixes, root, allowDirty);
  const tests = new Map(fixes.flatMap((fix) => decisiveTests(fix, plan)).map((test) => [test.id, test]));
  const moved = [...tests.values()].map((test) => ({ ...test, line: lineAfter(test, targets, fixes) }));

  const trial = writeAll(writesOf(targets, fixes), reportDir);
  // Playwright may take a while to stop, and an impatient caller may kill us meanwhile.
  signal?.addEventListener('abort', trial.undo);
  process.on('exit', trial.undo);
  let failures: Map<TestRef, string>;
  let edited: string[];
  try {
    failures = await rerunTests(moved, options);
  } finally {
    signal?.removeEventListener('abort', trial.undo);
    process.off('exit', trial.undo);
    edited = trial.undo();
  }
  if (edited.length > 0)
    throw new ExplainedError(`${edited.join(', ')} changed while the tests ran, and still holds the unverified fixes.`);

  const reasons = new Map([...failures].map(([test, reason]) => [test.id, reason]));
  const judged = fixes.map((fix) => ({
    fix,
    failures: decisiveTests(fix, plan).flatMap((test) => {
      const reason = reasons.get(test.id);
      return reason === undefined ? [] : [{ test, reason }];
    }),
  }));
  const rolledBack = judged.filter((result) => result.failures.length > 0);
  const verified = judged.filter((result) => result.failures.length === 0).map(({ fix }) => fix);
  const failed = new Set<Change>(rolledBack.map(({ fix }) => fix));
  const cleared = targets.map((target) => ({ ...target, applied: target.applied.filter((held) => !failed.has(held)) }));
  writeAll(writesOf(cleared, verified), reportDir).keep();
  return { verified, rolledBack };
}

// A test that also needed, say, an overlay closed fails with healing off whatever the fix is worth.
function decisiveTests(fix: Fix, plan: FixPlan): TestRef[] {
  const repaired = fix.tests.filter(({ id }) => !plan.unrepairedTests.includes(id));
  return repaired.length > 0 ? repaired : fix.tests;
}

function writesOf(targets: Target[], fixes: Fix[]): Write[] {
  return targets
    .map((target) => ({ path: target.path, before: target.current, after: textWith(target, fixes) }))
    .filter(({ before, after }) => before !== after);
}

// An edit above a test may add or remove lines.
function lineAfter(test: TestRef, targets: Target[], fixes: Fix[]): number {
  const target = targets.find(({ file }) => file === test.file);
  if (!target) return test.line;
  const lines = (text: string): number => text.split('\n').length;
  return [...new Set([...target.applied, ...fixes.filter(({ file }) => file === test.file)])]
    .flatMap((change) => change.edits)
    .filter(({ start }) => lines(target.original.slice(0, start)) < test.line)
    .reduce((line, { before, after }) => line + lines(after) - lines(before), test.line);
}
