import { randomUUID } from 'node:crypto';
import { toHtml } from '../../reporter/html/to-html.js';
import { LOG_VERSION, type LogEntry, type LoggedFinding, type LoggedRepair } from '../../reporter/log-entry.js';
import { ReportFolder } from '../../reporter/report-folder.js';
import { isSameTest } from '../../reporter/same-test.js';
import { ScreenshotBudget } from '../../reporter/screenshot-budget.js';
import { rebuildReport } from '../../reporter/write-report.js';
import { lastRefusal } from './attempt.js';
import { countsOf, proofOf } from './describe-result.js';
import { readLastLog } from './last-run.js';
import type { Repaired } from './repair-suite.js';

/** Shows a repair in the HTML report, above what is left of the last run. */
export async function addToReport(reportDir: string, repaired: Repaired): Promise<void> {
  const entry = toEntry(repaired);
  const log = readLastLog(reportDir);
  if (log) return void (await rebuildReport(reportDir, [...log, entry]));
  // With no run there must be no summary either, which a gate would take for a run's.
  const start: LogEntry = { type: 'run', version: LOG_VERSION, runId: randomUUID(), startedAt: entry.at, mode: 'on' };
  new ReportFolder(reportDir).write('index.html', [toHtml([start, entry])]);
}

function toEntry({ result, offers, attempts }: Repaired): LoggedRepair {
  const screenshots = new ScreenshotBudget();
  const fitToLog = (logged: LoggedFinding | undefined): LoggedFinding | undefined => {
    if (!logged) return undefined;
    // These are for the memory and the corpus.
    const { remember: _, pending: __, savedCase: ___, ...finding } = logged.finding;
    return { ...logged, finding: screenshots.admit(logged.id, finding) };
  };
  return {
    type: 'repair',
    at: new Date().toISOString(),
    // The report counts the failing tests itself, with those that this repair did not run.
    summary: `${countsOf(result)}${result.ranOutOfTime ? ' The time ran out.' : ''}`,
    edits: result.edits.map((edit) => {
      const { id, file, line, hunk, kind, written, review, appEdit, tests } = edit;
      const finding = fitToLog(offers.find(({ change }) => change.id === id)?.findings[0]);
      return { id, file, line, hunk, kind, written, review, appEdit, tests, finding, proof: proofOf(edit) };
    }),
    left: result.left.map((test) => {
      const attempt = attempts.find((other) => isSameTest(other.test, test));
      return { ...test, finding: fitToLog(attempt && lastRefusal(attempt)) };
    }),
  };
}
