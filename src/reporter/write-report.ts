import { ExplainedError, firstLineOf } from '../portable/errors.js';
import { toLines } from './event-log.js';
import { toHtml } from './html/to-html.js';
import { type LogEntry, patchOf, planOf } from './log-entry.js';
import { readLog } from './read-log.js';
import { type ReportFile, ReportFolder } from './report-folder.js';
import { summarise } from './summarise.js';
import type { Summary } from './summary.js';

/**
 * Writes the whole folder from the log. A file that cannot be written does not stop the others: `onFault` may add
 * to the log. The summary comes last, so that where there is one, the rest is complete.
 */
export async function writeReport(
  folder: ReportFolder,
  log: LogEntry[],
  onFault: (error: unknown) => void,
): Promise<Summary> {
  const put = async (file: ReportFile, content: () => Iterable<string> | Promise<string>): Promise<void> => {
    try {
      const pieces = await content();
      if (pieces === '') folder.remove(file);
      else folder.write(file, pieces);
    } catch (error) {
      onFault(error);
    }
  };
  await put('heal.patch', () => patchOf(log));
  await put('fixes.json', () => toJson(planOf(log)));
  await put('index.html', () => toHtml(log));
  await put('events.jsonl', () => toLines(log));
  await put('summary.json', () => toJson(summarise(log)));
  return summarise(log);
}

const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** `writeReport` for a command, which should fail if a file cannot be written. */
export function rebuildReport(reportDir: string, log: LogEntry[]): Promise<Summary> {
  return writeReport(new ReportFolder(reportDir), log, (error) => {
    throw new ExplainedError(`cannot write to ${reportDir}: ${firstLineOf(error)}`);
  });
}

/** Notes that these fixes passed with healing off, in the log, the summary, fixes.json and the HTML report. */
export async function markVerified(reportDir: string, fixIds: string[]): Promise<void> {
  await rebuildReport(reportDir, [...readLog(reportDir), { type: 'verified', fixIds }]);
}
