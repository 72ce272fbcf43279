import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathFrom } from '../../events/link.js';
import { plural } from '../../portable/text.js';
import { describeSuspects, headlineOf, placeOf } from '../describe-run.js';
import { type LogEntry, patchOf } from '../log-entry.js';
import { plainLine } from '../plain-line.js';
import type { Summary, SummaryFinding } from '../summary.js';

const LONGEST_ANNOTATION = 1000; // Characters, so that one page's text cannot flood a pull request.
const ANNOTATIONS_OF_A_LEVEL = 10; // GitHub shows no more for a step.
const SUMMARY_ROWS = 100; // GitHub drops a job summary over 1 MB.
const LONGEST_PATCH = 100_000; // For the same reason.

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
  const rows = summary.findings.slice(0, SUMMARY_ROWS).map((finding) => {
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
  const more = summary.findings.length - SUMMARY_ROWS;
  return [
    `### playwright-heal: ${headlineOf(summary)}`,
    rows.length > 0 && `<table>\n${heading}\n${rows.join('\n')}\n</table>`,
    more > 0 && `The HTML report has ${more} more.`,
    ...summary.degraded.map(({ part, reason }) => `<p>Degraded (${escapeHtml(part)}): ${escapeHtml(reason)}</p>`),
    patch && patchBlock(summary, patch),
    patch && isMergeCommit(summary.commit) && MERGE_NOTE,
  ]
    .filter(Boolean)
    .join('\n\n');
}

const MERGE_NOTE =
  "This run tested the pull request's merge commit, so the patch is made against that. If it does not apply to your branch, merge the base branch first.";

const isMergeCommit = (commit: string | null): boolean =>
  /^refs\/pull\/\d+\/merge$/.test(process.env.GITHUB_REF ?? '') && commit === process.env.GITHUB_SHA;

function patchBlock({ fixes }: Summary, patch: string): string {
  const title = `heal.patch: ${plural(fixes.total, 'fix', 'fixes')}`;
  if (patch.length > LONGEST_PATCH) return `${title}, too long to show here.`;
  const fence = '`'.repeat((patch.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `<details><summary>${title}</summary>\n\n${fence}diff\n${patch}${fence}\n\n</details>`;
}

export const isOnGitHub = (): boolean => process.env.GITHUB_ACTIONS === 'true';

export function annotate(
  level: 'error' | 'warning' | 'notice',
  properties: Record<string, string | number>,
  lines: string[],
): void {
  const data = (text: string): string => plainLine(text, LONGEST_ANNOTATION).replaceAll('%', '%25');
  const property = (value: string | number): string => data(String(value)).replace(/[:,]/g, encodeURIComponent);
  const list = Object.entries(properties).map(([name, value]) => `${name}=${property(value)}`);
  // GitHub reads both streams, and the runner's stdout may be JSON.
  console.error(`::${level} ${list.join(',')}::${lines.map(data).join('%0A')}`);
}

export function addToJobSummary(html: string): void {
  try {
    if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, `\n${html}\n`);
  } catch (error) {
    console.error(`playwright-heal: the job summary could not be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** For an HTML block with no blank line in it, inside which Markdown has no effect. */
export const escapeHtml = (text: string): string =>
  plainLine(text).replace(/[&<>"@]/g, (char) => `&#${char.charCodeAt(0)};`);
