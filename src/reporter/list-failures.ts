import type { Cause, Summary, SummaryFinding } from './summary.js';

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
    causes: causes.map((cause) => ({ ...cause, findings: refusals.filter(({ id }) => cause.findings.includes(id)) })),
    healable: findings.filter(({ outcome }) => outcome === 'proposed'),
    undiagnosed,
  };
}
