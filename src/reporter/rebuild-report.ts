import { firstLineOf } from '../memory/memory-fault.js';
import type { LogEntry } from './log-entry.js';
import { ReportError } from './read-log.js';
import { ReportFolder } from './report-folder.js';
import type { Summary } from './summary.js';
import { writeReport } from './write-report.js';

/** `writeReport` for a command, which should fail if a file cannot be written. */
export function rebuildReport(reportDir: string, log: LogEntry[]): Promise<Summary> {
  return writeReport(new ReportFolder(reportDir), log, (error) => {
    throw new ReportError(`cannot write to ${reportDir}: ${firstLineOf(error)}`);
  });
}
