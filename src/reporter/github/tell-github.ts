import { resolve } from 'node:path';
import { pathFrom } from '../../events/path-from.js';
import { plural } from '../../portable/plural.js';
import { describeSuspects, headlineOf, placeOf } from '../describe-run.js';
import type { LogEntry } from '../log-entry.js';
import { patchOf } from '../plan-of.js';
import type { Summary, SummaryFinding } from '../summary.js';
import { addToJobSummary, annotate, escapeHtml, isOnGitHub } from './workflow-commands.js';

/** GitHub shows 10 annotations of each level for a step, and drops a job summary over 1 MB. */
const ANNOTATIONS_OF_A_LEVEL = 10;
const ROWS = 100;
const LONGEST_PATCH = 100_000;

const LEVELS = { refused: 'error', warning: 'warning', healed: 'notice', proposed: 'notice' } as const;

/** On GitHub Actions, annotates each finding's source line and writes the job summary. */
export function tellGitHub(log: LogEntry[], summary: Summary, root: string, repository: string | undefined): void {
  if (!isOnGitHub()) return;
  const top = repository ?? (process.env.GITHUB_WORKSPACE || root);
  for (const level of new Set(Object.values(LEVELS))) {
    const findings = summary.findings.filter(({ outcome }) => LEVELS[outcome] === level);
    for (const finding of findings.slice(0, ANNOTATIONS_OF_A_LEVEL)) {
      const { file, line, column } = finding.location;
      const title = `playwright-heal: ${finding.outcome} (${finding.class})`;
      const lines = [changeOf(finding), ...reasonsOf(finding, summary)].filter(Boolean);
      annotate(level, { file: pathFrom(top, resolve(root, file)), line, col: column, title }, lines);
    }
  }
  addToJobSummary(jobSummary(summary, patchOf(log)));
}

const changeOf = ({ outcome, locator, replacement }: SummaryFinding): string =>
  replacement && outcome !== 'refused' ? `${locator} → ${replacement}` : locator;

function reasonsOf({ reason, cause }: SummaryFinding, { causes }: Summary): string[] {
  return [reason, ...causes.filter(({ key }) => key === cause).flatMap(describeSuspects)];
}

function jobSummary(summary: Summary, patch: string): string {
  const rows = summary.findings.slice(0, ROWS).map((finding) => {
    const cells = [
      finding.outcome === 'healed' ? `healed, ${finding.state}` : finding.outcome,
      escapeHtml(placeOf(finding)),
      `<code>${escapeHtml(changeOf(finding))}</code>`,
      reasonsOf(finding, summary).map(escapeHtml).join('<br>'),
      finding.tests.length,
    ];
    return `<tr><td>${cells.join('</td><td>')}</td></tr>`;
  });
  const heading = '<tr><th>Outcome</th><th>Where</th><th>Locator</th><th>Why</th><th>Tests</th></tr>';
  const more = summary.findings.length - ROWS;
  return [
    `### playwright-heal: ${headlineOf(summary)}`,
    rows.length > 0 && `<table>\n${heading}\n${rows.join('\n')}\n</table>`,
    more > 0 && `The HTML report has ${more} more.`,
    ...summary.degraded.map(({ part, reason }) => `<p>Degraded (${escapeHtml(part)}): ${escapeHtml(reason)}</p>`),
    patch && patchBlock(summary, patch),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function patchBlock({ fixes }: Summary, patch: string): string {
  const title = `heal.patch: ${plural(fixes.total, 'fix', 'fixes')}`;
  if (patch.length > LONGEST_PATCH) return `${title}, too long to show here.`;
  const fence = '`'.repeat((patch.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `<details><summary>${title}</summary>\n\n${fence}diff\n${patch}${fence}\n\n</details>`;
}
