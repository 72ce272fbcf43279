import { lineAfter } from '../patch/apply-edits.js';
import type { Change, Fix, FixPlan, TestRef } from '../patch/fix-plan.js';
import { pickChanges, readPlan } from '../patch/read-plan.js';
import { ExplainedError } from '../portable/errors.js';
import { type CarriedResult, verifyCarried } from './carry/verify-carried.js';
import { EditedSuite } from './edited-suite.js';
import { type Fault, NOT_LOADED, Proof } from './proof.js';
import { type Failure, Results } from './results.js';
import type { RunOptions } from './runner/run-process.js';
import { sortArguments } from './runner/sort-arguments.js';
import { TestRuns } from './runner/test-runs.js';
import { openTargets, writesOf } from './write/open-targets.js';
import { writeAll } from './write/write-all.js';

export interface VerifyOptions extends Omit<RunOptions, 'limitMs' | 'isBrief'> {
  reportDir: string;
  allowDirty?: boolean | undefined;
  /** Ids of fixes, carried edits or findings, files, or `file:line`. Without it, every fix and carried edit. */
  only?: string[] | undefined;
  /** Told the ids of the changes that are proven, as soon as they are in the sources. */
  onKept(ids: string[]): Promise<void>;
}

export interface VerifyResult {
  /** These are in the sources. */
  verified: Fix[];
  /** These are not, even if they were before. */
  rolledBack: { fix: Fix; failures: Failure[] }[];
  carried: CarriedResult;
}

/** Writes the fixes that it can prove, and then the carried edits that it can prove. */
export async function verifyFixes(options: VerifyOptions): Promise<VerifyResult> {
  const plan = readPlan(options.reportDir);
  const forRunner = sortArguments(options.runnerArgs ?? [], options.runner, 'verify');
  const runs = new TestRuns({ ...options, forRunner, config: options.config ?? forRunner.config });
  const picked = pickChanges(plan, { only: options.only, carried: true });
  const fixes = plan.fixes.filter((fix) => picked.includes(fix));
  const edits = (plan.carried ?? []).filter((edit) => picked.includes(edit));
  const suggestion = picked.find((change) => ![...fixes, ...edits].some((known) => known === change));
  if (suggestion)
    throw new ExplainedError(`${suggestion.id} is a suggestion. Take it with apply; verify checks only fixes.`);
  const keep = async (kept: Change[]): Promise<void> => {
    if (kept.length > 0) await options.onKept(kept.map(({ id }) => id));
  };
  const result = await tryFixes(plan, fixes, runs, options.allowDirty);
  await keep(result.verified);
  const carried =
    edits.length > 0 ? await verifyCarried(plan, edits, runs, options.allowDirty) : { proven: [], unproven: [] };
  await keep(carried.proven);
  return { ...result, carried };
}

async function tryFixes(
  plan: FixPlan,
  fixes: Fix[],
  runs: TestRuns,
  allowDirty: boolean | undefined,
): Promise<Omit<VerifyResult, 'carried'>> {
  if (fixes.length === 0) return { verified: [], rolledBack: [] };
  const targets = openTargets(plan, fixes, runs.setting.root, allowDirty);
  const atCurrentLine = (test: TestRef): TestRef => {
    const target = targets.find(({ file }) => file === test.file);
    return target ? { ...test, line: lineAfter(test.line, target.original, target.applied) } : test;
  };
  const known = fixes.flatMap(({ tests }) => tests).map(atCurrentLine);
  const suite = await EditedSuite.list(runs, { open: () => targets, onTrial: fixes }, known);
  const claims = fixes.map((fix) => ({ change: fix, tests: decisiveTests(fix, plan), isForAll: true }));
  const faults = await new Proof(new Results(suite)).faultsOf(claims, new Set(plan.unrepairedTests));
  const verified = fixes.filter((fix) => !faults.has(fix));
  writeAll(writesOf(targets, verified, fixes));
  const rolledBack = fixes.flatMap((fix) => {
    const fault = faults.get(fix);
    return fault ? { fix, failures: failuresOf(fix, fault) } : [];
  });
  return { verified, rolledBack };
}

// A test that also needed, say, an overlay closed fails with healing off whatever the fix is worth.
function decisiveTests(fix: Fix, plan: FixPlan): TestRef[] {
  const repaired = fix.tests.filter(({ id }) => !plan.unrepairedTests.includes(id));
  return repaired.length > 0 ? repaired : fix.tests;
}

function failuresOf({ tests }: Fix, { kind, failures }: Fault): Failure[] {
  if (kind === 'unread') return tests.slice(0, 1).map((test) => ({ test, reason: NOT_LOADED }));
  const prefix = kind === 'breaks' ? 'It passes without the fix. ' : '';
  return failures.map(({ test, reason }) => ({ test, reason: prefix + reason }));
}
