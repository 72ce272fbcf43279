import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { TestRef } from '../../patch/fix-plan.js';
import { unlessThrown } from '../../portable/errors.js';
import { entriesOf } from '../../reporter/log-entry.js';
import { readLog } from '../../reporter/read-log.js';

/** The tests that failed in the last run, or passed only with healing. With no last run it is `undefined`. */
export function failingInLastRun(reportDir: string): TestRef[] | undefined {
  const log = existsSync(join(reportDir, 'events.jsonl')) ? unlessThrown(() => readLog(reportDir)) : undefined;
  if (!log) return undefined;
  const stale = entriesOf(log, 'finding').filter(({ finding }) => finding.outcome !== 'warning');
  const failed = entriesOf(log, 'end').flatMap(({ failedTests }) => failedTests);
  return [...failed, ...stale.map(({ test }) => test)];
}
