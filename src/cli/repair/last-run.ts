import type { TestRef } from '../../patch/fix-plan.js';
import { unlessThrown } from '../../portable/errors.js';
import { entriesOf, type LogEntry, type LoggedFinding } from '../../reporter/log-entry.js';
import { readLog } from '../../reporter/read-log.js';

export interface LastRun {
  /** The tests that failed, or passed only with healing. */
  failing: TestRef[];
  findings: LoggedFinding[];
}

/** A log that cannot be read is as good as none for `repair`, which runs the tests itself. */
export const readLastLog = (reportDir: string): LogEntry[] | undefined => unlessThrown(() => readLog(reportDir));

export function readLastRun(reportDir: string): LastRun | undefined {
  const log = readLastLog(reportDir);
  if (!log) return undefined;
  const findings = entriesOf(log, 'finding').filter(({ finding }) => finding.outcome !== 'warning');
  const failed = entriesOf(log, 'end').flatMap(({ failedTests }) => failedTests);
  return { failing: [...failed, ...findings.map(({ test }) => test)], findings };
}
