import { ExplainedError } from '../portable/explained-error.js';
import { firstLineOf } from '../portable/first-line-of.js';
import type { LogEntry } from './log-entry.js';
import { ReportFolder } from './report-folder.js';
import type { Summary } from './summary.js';
import { writeReport } from './write-report.js';

/** `writeReport` for a command, which should fail if a file cannot be written. */
export function rebuildReport(reportDir: string, log: LogEntry[]): Promise<Summary> {
  return writeReport(new ReportFolder(reportDir), log, (error) => {
    throw new ExplainedError(`cannot write to ${reportDir}: ${firstLineOf(error)}`);
  });
}
