import { existsSync } from 'node:fs';
import { pathFrom } from '../events/link.js';
import { plural } from '../portable/text.js';
import { hasNews } from './describe-run.js';
import type { ReportFolder } from './report-folder.js';
import type { Summary } from './summary.js';

/** Where the report is, and last the command that applies the patch, as it can be typed in this folder. */
export function describeNextSteps(summary: Summary, folder: ReportFolder, repository: string | undefined): string[] {
  if (!hasNews(summary)) return [];
  const lines = existsSync(folder.pathOf('index.html'))
    ? [`Report: ${pathFrom('.', folder.pathOf('index.html'))}`]
    : [];
  const patch = folder.pathOf('heal.patch');
  if (!existsSync(patch)) return lines;
  // In a subfolder, git would silently skip the files outside it.
  const up = repository && pathFrom('.', repository);
  const command = repository
    ? `git ${up ? `-C ${quote(up)} ` : ''}apply ${quote(pathFrom(repository, patch))}`
    : 'npx --no playwright-heal apply';
  const size = `${plural(summary.fixes.total, 'fix', 'fixes')} in ${plural(summary.affectedFiles.length, 'file')}`;
  return [...lines, `To apply ${size}:`, `  ${command}`];
}

function quote(path: string): string {
  if (/^[\w./:@-]+$/.test(path)) return path;
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
