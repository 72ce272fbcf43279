import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { LOG_VERSION, type LogEntry } from './log-entry.js';

/** Reads events.jsonl. Lines that were cut off or damaged are left out, and a `degraded` entry says so. */
export function readLog(reportDir: string): LogEntry[] {
  const path = join(reportDir, 'events.jsonl');
  const lines = readReportFile(path)
    .split('\n')
    .filter((line) => line.trim());
  const log = lines.flatMap(parse);
  const [first] = log;
  if (first?.type !== 'run')
    throw new ExplainedError(`${path} does not start like a log of playwright-heal. Run the tests again.`);
  if (first.version > LOG_VERSION) throw newerFormat(path, first.version, LOG_VERSION);
  const lost = lines.length - log.length;
  if (lost > 0) {
    log.push({
      type: 'degraded',
      part: 'log',
      reason: `The event log is cut off or damaged: ${lost} of its lines could not be read.`,
    });
  }
  return log;
}

export function readReportFile(path: string): string {
  try {
    return readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT') throw new ExplainedError(`${path} cannot be read: ${message}`);
    throw new ExplainedError(
      `there is no ${path}. Either the tests have not run, the run crashed, healing is off, or 'playwright-heal/reporter' is not among the reporters (for Mocha, --require playwright-heal/mocha; for WebdriverIO, withHeal).`,
    );
  }
}

export const newerFormat = (path: string, found: number, known: number): ExplainedError =>
  new ExplainedError(
    `${path} has format ${found}, and this playwright-heal reads up to ${known}. Upgrade playwright-heal.`,
  );

function parse(line: string): LogEntry[] {
  const entry = unlessThrown(() => JSON.parse(line) as LogEntry | null);
  return typeof entry?.type === 'string' ? [entry] : [];
}
