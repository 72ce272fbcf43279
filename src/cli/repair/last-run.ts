import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { TestRef } from '../../patch/fix-plan.js';
import { unlessThrown } from '../../portable/errors.js';
import { entriesOf, type LoggedFinding } from '../../reporter/log-entry.js';
import { readLog } from '../../reporter/read-log.js';

export interface LastRun {
  /** The tests that failed, or passed only with healing. */
  failing: TestRef[];
  findings: LoggedFinding[];
}

export function readLastRun(reportDir: string): LastRun | undefined {
  const log = existsSync(join(reportDir, 'events.jsonl')) ? unlessThrown(() => readLog(reportDir)) : undefined;
  if (!log) return undefined;
  const findings = entriesOf(log, 'finding').filter(({ finding }) => finding.outcome !== 'warning');
  const failed = entriesOf(log, 'end').flatMap(({ failedTests }) => failedTests);
  return { failing: [...failed, ...findings.map(({ test }) => test)], findings };
}
