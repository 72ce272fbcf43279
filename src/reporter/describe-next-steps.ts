import { existsSync } from 'node:fs';
import { pathFrom } from '../events/link.js';
import { plural } from '../portable/text.js';
import { hasNews } from './describe-run.js';
import type { ReportFolder } from './report-folder.js';
import type { Summary } from './summary.js';
import { verdictOf } from './verdicts.js';

const COMMAND = 'npx --no playwright-heal';

/** What `repair` can do under a run's test runner. */
export interface Repairs {
  failures: boolean;
  races: boolean;
}

/** Where the report is, and last the one command to run next, as it can be typed in this folder. */
export function describeNextSteps(
  summary: Summary,
  folder: ReportFolder,
  repository: string | undefined,
  repairs: Repairs,
): string[] {
  if (!hasNews(summary)) return [];
  const report = folder.pathOf('index.html');
  const patch = folder.pathOf('heal.patch');
  const lines = existsSync(report) ? [`Report: ${pathFrom('.', report)}`] : [];
  const size = `${plural(summary.fixes.total, 'fix', 'fixes')} in ${plural(summary.affectedFiles.length, 'file')}`;
  const ending = (purpose: string, command: string): string[] => [...lines, `${purpose}:`, `  ${command}`];
  const isMendable =
    summary.findings.some((finding) => ['refused', 'proposal'].includes(verdictOf(finding))) ||
    (repairs.races && summary.flaky?.some(({ passed }) => !passed));
  if (isMendable && repairs.failures) {
    if (existsSync(patch)) lines.push(`Patch: ${pathFrom('.', patch)} (${size})`);
    return ending('To mend the tests, with each edit proven and shown first', `${COMMAND} repair --last-failed`);
  }
  if (existsSync(patch)) return ending(`To apply ${size}`, applyCommand(patch, repository));
  if (summary.flaky && repairs.races) return ending('To provoke and mend the races', `${COMMAND} repair --flaky`);
  return lines.length > 0 ? ending('To open it', `${COMMAND} report`) : [];
}

function applyCommand(patch: string, repository: string | undefined): string {
  if (!repository) return `${COMMAND} apply`;
  // In a subfolder, git would silently skip the files outside it.
  const up = pathFrom('.', repository);
  return `git ${up ? `-C ${quote(up)} ` : ''}apply ${quote(pathFrom(repository, patch))}`;
}

function quote(path: string): string {
  if (/^[\w./:@-]+$/.test(path)) return path;
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
