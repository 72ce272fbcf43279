import { readLog } from './read-log.js';
import { rebuildReport } from './rebuild-report.js';

/** Notes that these fixes passed with healing off, in the log, the summary, fixes.json and the HTML report. */
export async function markVerified(reportDir: string, fixIds: string[]): Promise<void> {
  await rebuildReport(reportDir, [...readLog(reportDir), { type: 'verified', fixIds }]);
}
