import { join } from 'node:path';
import { ExplainedError } from '../portable/explained-error.js';
import { newerFormat, readReportFile } from './read-log.js';
import { SUMMARY, type Summary } from './summary.js';

export function readSummary(reportDir: string): Summary {
  const path = join(reportDir, 'summary.json');
  const unreadable = (why: string): ExplainedError =>
    new ExplainedError(
      `${path} is unreadable: ${why}. Rebuild it with "npx playwright-heal report", or run the tests again.`,
    );
  const text = readReportFile(path);
  let data: { version?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw unreadable('it is not JSON');
  }
  if (typeof data?.version === 'number' && data.version > 1) throw newerFormat(path, data.version, 1);
  const parsed = SUMMARY.safeParse(data);
  if (parsed.success) return parsed.data;
  throw unreadable(`${parsed.error.issues[0]?.path.join('.') || 'its content'} is missing or of the wrong type`);
}
