import { FAILURE_CLASSES } from '../events/finding.js';
import type { Fix, TestRef } from '../patch/fix-plan.js';
import {
  causeOf,
  compare,
  distinctTests,
  type FindingGroup,
  groupCauses,
  groupFindings,
  hasReplacement,
} from './group-findings.js';
import { entriesOf, flakesIn, forgottenIn, type LogEntry, type LoggedFlake, planOf } from './log-entry.js';
import type { Cause, Counts, Flaky, Summary, SummaryFinding } from './summary.js';

/** summary.json, from the log alone. A log with no end is that of an interrupted run. */
export function summarise(log: LogEntry[]): Summary {
  const [run] = entriesOf(log, 'run');
  if (!run) throw new Error('The log has no start.');
  const [end] = entriesOf(log, 'end');
  const groups = groupFindings(log);
  const { fixes, carried = [] } = planOf(log);
  const findings = groups.map(describer(log, fixes));
  const shared = fixes.filter(({ scope }) => scope === 'shared').length;
  const flaky = flakyOf(log);
  const byClass = FAILURE_CLASSES.map((name) => [name, countsOf(findings.filter((finding) => finding.class === name))]);
  return {
    version: 1,
    runId: run.runId,
    commit: end?.commit ?? null,
    startedAt: end?.startedAt ?? run.startedAt,
    finishedAt: end?.finishedAt ?? run.startedAt,
    mode: run.mode,
    status: end?.status ?? 'interrupted',
    ...(end?.incomplete && { incomplete: end.incomplete }),
    tests: end?.tests ?? { total: 0, passed: 0, healed: 0, failed: 0 },
    ...countsOf(findings),
    byClass: Object.fromEntries(byClass),
    fixes: { total: fixes.length, local: fixes.length - shared, shared },
    affectedFiles: [...new Set(fixes.map(({ file }) => file))].sort(),
    ...(carried.length > 0 && {
      carried: carried.map(({ id, file, line, renames, state }) => ({ id, file, line, renames, state })),
    }),
    tokens: tokensOf(log),
    degraded: degradedOf(log),
    findings,
    causes: causesOf(log, groups),
    ...(flaky.length > 0 && { flaky }),
    undiagnosed: undiagnosedOf(end?.failedTests ?? [], groups),
  };
}

function describer(log: LogEntry[], fixes: Fix[]): (group: FindingGroup) => SummaryFinding {
  const [past] = entriesOf(log, 'history');
  const forgotten = forgottenIn(log);
  const idsWith = (state: Fix['state']): Set<string> =>
    new Set(fixes.filter((fix) => fix.state === state).flatMap(({ findingIds }) => findingIds));
  const verified = idsWith('verified');
  const unverified = idsWith('confirmed');
  return ({ id, finding, confirmed, location, tests }) => {
    const isVerified = confirmed && verified.has(id) && !unverified.has(id);
    return {
      id,
      class: finding.class,
      outcome: finding.outcome,
      state: isVerified ? 'verified' : confirmed ? 'confirmed' : 'unconfirmed',
      ...(hasReplacement(finding) && forgotten.includes(id) && { forgotten: true }),
      by: finding.by,
      chosenByModel: finding.by === 'model' || (finding.by === 'memory' && Boolean(past?.modelHeals.includes(id))),
      locator: finding.locator,
      replacement: finding.replacement?.locator ?? null,
      ...(finding.proposal && { proposal: finding.proposal }),
      ...(finding.effect && { effect: finding.effect }),
      confidence: finding.confidence,
      reason: finding.reason,
      ...(finding.explanation && { explanation: finding.explanation }),
      ...(finding.isFault && { likelyBug: true }),
      ...(finding.reasonKey && { reasonKey: finding.reasonKey }),
      location,
      tests: tests.map(withoutId),
      runs: (past?.streaks[`${id} ${finding.outcome}`] ?? 0) + 1,
      cause: finding.outcome === 'refused' ? causeOf({ id, finding }).key : null,
    };
  };
}

export const withoutId = ({ title, file, line, project }: TestRef): Omit<TestRef, 'id'> => ({
  title,
  file,
  line,
  project,
});

function flakyOf(log: LogEntry[]): Flaky[] {
  const flakes = flakesIn(log);
  return distinctTests(flakes).map((test) => {
    const { hasPassed, reason, race } = flakes.find((flake) => flake.test === test) as LoggedFlake;
    const { step = '', location, request = '', ms = null } = race ?? {};
    return { test: withoutId(test), passed: hasPassed, reason, race: race ? { step, location, request, ms } : null };
  });
}

function undiagnosedOf(failed: TestRef[], groups: FindingGroup[]): Summary['undiagnosed'] {
  const failures = groups.filter(({ finding }) => finding.outcome === 'refused' || finding.outcome === 'proposed');
  const diagnosed = new Set(failures.flatMap(({ occurrences }) => occurrences.map(({ test }) => test.id)));
  return distinctTests(failed.filter(({ id }) => !diagnosed.has(id)).map((test) => ({ test }))).map(withoutId);
}

function countsOf(findings: SummaryFinding[]): Counts {
  const count = (outcome: string): number => findings.filter((finding) => finding.outcome === outcome).length;
  return {
    healed: count('healed'),
    proposed: count('proposed'),
    refused: count('refused'),
    warnings: count('warning'),
  };
}

/** Where the reporter added to a worker's reason, such as what it did about it, the longer one stands for both. */
function degradedOf(log: LogEntry[]): Summary['degraded'] {
  const all = entriesOf(log, 'degraded');
  return all
    .filter(({ reason }) => !all.some((other) => other.reason !== reason && other.reason.startsWith(reason)))
    .map(({ part, reason }) => ({ part, reason }))
    .sort((a, b) => compare(a.part, b.part) || compare(a.reason, b.reason));
}

function tokensOf(log: LogEntry[]): Summary['tokens'] {
  const calls = entriesOf(log, 'model-call').map(({ call }) => call);
  const sum = (field: 'inputTokens' | 'outputTokens' | 'cost'): number =>
    calls.reduce((total, call) => total + (call[field] ?? 0), 0);
  const input = sum('inputTokens');
  const output = sum('outputTokens');
  const cost = calls.some((call) => call.cost !== undefined) ? Number(sum('cost').toPrecision(10)) : null;
  return { calls: calls.length, input, output, total: input + output, cost };
}

function causesOf(log: LogEntry[], groups: FindingGroup[]): Cause[] {
  const fromGit = new Map(entriesOf(log, 'suspects').map((entry) => [entry.cause, entry]));
  return groupCauses(groups).map(({ cause, findings, tests }) => ({
    key: cause.key,
    summary: cause.summary,
    evidence: cause.evidence,
    findings,
    tests,
    lastGreenCommit: cause.lastGreenCommit ?? null,
    suspects: fromGit.get(cause.key)?.suspects ?? [],
    gitNote: fromGit.get(cause.key)?.note ?? null,
    modelNote: cause.modelNote ?? null,
  }));
}
