import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Decisions } from '../../decisions/decisions.js';
import { firstLineOf } from '../../portable/errors.js';
import { describeDegraded } from '../../reporter/describe-run.js';
import { addToReport } from './add-to-report.js';
import { type RepairOptions, repairSuite } from './repair-suite.js';
import type { RepairResult } from './result.js';
import { Runner, type Setting } from './runner.js';
import { toMarkdown } from './to-markdown.js';

/** One whole repair, up to writing `repair.md` and the HTML report. */
export async function runRepair(
  setting: Omit<Setting, 'scratch'>,
  options: Omit<RepairOptions, 'decisions'>,
): Promise<RepairResult> {
  const { reportDir, memoryFile } = setting;
  mkdirSync(reportDir, { recursive: true });
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-repair-'));
  try {
    const decisions = new Decisions(setting.root, memoryFile);
    const repaired = await repairSuite(new Runner({ ...setting, scratch }), { ...options, decisions });
    writeFileSync(join(reportDir, 'repair.md'), toMarkdown(repaired.result));
    // The edits are written by now, so their result must be shown whatever becomes of the report.
    await addToReport(reportDir, repaired).catch((error: unknown) =>
      setting.write(`${describeDegraded({ part: 'report', reason: firstLineOf(error) })}\n`),
    );
    return repaired.result;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
