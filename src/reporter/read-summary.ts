import { join } from 'node:path';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { newerFormat, readReportFile } from './read-log.js';
import { type Cause, SUMMARY, type Summary, type SummaryFinding } from './summary.js';

export function readSummary(reportDir: string): Summary {
  const path = join(reportDir, 'summary.json');
  const unreadable = (why: string): ExplainedError =>
    new ExplainedError(
      `${path} is unreadable: ${why}. Rebuild it with "npx --no playwright-heal report", or run the tests again.`,
    );
  const text = readReportFile(path);
  const data: { version?: unknown } | null | undefined = unlessThrown(() => JSON.parse(text));
  if (data === undefined) throw unreadable('it is not JSON');
  if (typeof data?.version === 'number' && data.version > 1) throw newerFormat(path, data.version, 1);
  const parsed = SUMMARY.safeParse(data);
  if (parsed.success) return parsed.data;
  throw unreadable(`${parsed.error.issues[0]?.path.join('.') || 'its content'} is missing or of the wrong type`);
}

export interface Failures extends Pick<Summary, 'runId' | 'commit' | 'status' | 'tests' | 'undiagnosed'> {
  causes: (Omit<Cause, 'findings'> & { findings: SummaryFinding[] })[];
  /** In `observe` mode, the failures that would have been healed. */
  healable: SummaryFinding[];
}

/** The run's failures by cause, for `triage` and for agents. */
export function listFailures({ runId, commit, status, tests, causes, findings, undiagnosed }: Summary): Failures {
  const refusals = findings.filter(({ outcome }) => outcome === 'refused');
  return {
    runId,
    commit,
    status,
    tests,
    causes: causes.map((cause) => ({ ...cause, findings: refusals.filter((refusal) => refusal.cause === cause.key) })),
    healable: findings.filter(({ outcome }) => outcome === 'proposed'),
    undiagnosed,
  };
}
