import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { LogEntry } from '../reporter/log-entry.js';
import { readLog } from '../reporter/read-log.js';

/** The log of the last run, which may have been downloaded from CI. It is empty if there is no report. */
export const lastLog = (reportDir: string): LogEntry[] =>
  existsSync(join(reportDir, 'events.jsonl')) ? readLog(reportDir) : [];
