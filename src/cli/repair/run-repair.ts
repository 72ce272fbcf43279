import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Rejections } from './rejections.js';
import { type RepairOptions, repairSuite } from './repair-suite.js';
import type { RepairResult } from './result.js';
import { Runner, type Setting } from './runner.js';
import { toMarkdown } from './to-markdown.js';

/** One whole repair, up to writing `repair.md`. */
export async function runRepair(
  setting: Omit<Setting, 'scratch'>,
  options: Omit<RepairOptions, 'rejections'>,
): Promise<RepairResult> {
  const { reportDir, memoryFile } = setting;
  mkdirSync(reportDir, { recursive: true });
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-repair-'));
  try {
    const rejections = new Rejections(join(dirname(memoryFile), 'rejected.json'));
    const result = await repairSuite(new Runner({ ...setting, scratch }), { ...options, rejections });
    writeFileSync(join(reportDir, 'repair.md'), toMarkdown(result));
    return result;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
