import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type DetailedFinding, detailFindings } from '../detail-findings.js';
import { entriesOf, type LogEntry, patchOf } from '../log-entry.js';
import { summarise } from '../summarise.js';
import { MOST_CHANGED_WORDS } from '../thresholds.js';
import type { ReportData, ShownFinding } from './report-data.js';

/** One file that needs no network. The run is in it only as JSON, and its policy lets no other script run. */
export async function toHtml(log: LogEntry[]): Promise<string> {
  const dist = join(dirname(createRequire(import.meta.url).resolve('playwright-heal/package.json')), 'dist');
  const script = readFileSync(join(dist, 'report-page.js'), 'utf8');
  const style = readFileSync(join(dist, 'report-page.css'), 'utf8');
  const data = JSON.stringify(await toData(log)).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="playwright-heal">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src '${hashOf(script)}'; style-src '${hashOf(style)}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>playwright-heal report</title>
<style>${style}</style>
<body>
<noscript>This report needs JavaScript. The same findings are in summary.json, beside it.</noscript>
<script type="application/json" id="data">${data}</script>
<script>${script}</script>
`;
}

const hashOf = (text: string): string => `sha256-${createHash('sha256').update(text).digest('base64')}`;

async function toData(log: LogEntry[]): Promise<ReportData> {
  const summary = summarise(log);
  const { findings: _, ...run } = summary;
  const { runId, startedAt, commit, status, healed, proposed, refused, warnings } = run;
  const tests = run.tests.passed + run.tests.failed;
  return {
    run,
    findings: await Promise.all(detailFindings(log, summary).map(withWordDiff)),
    patch: patchOf(log),
    trend: [
      ...(entriesOf(log, 'history')[0]?.trend ?? []),
      { runId, startedAt, commit, status, tests, healed, proposed, refused, warnings },
    ],
  };
}

async function withWordDiff(finding: DetailedFinding): Promise<ShownFinding> {
  const { suggestion, locator, replacement } = finding;
  const [from, to] = suggestion?.kind === 'expected-text' ? [suggestion.from, suggestion.to] : [locator, replacement];
  if (to === null) return finding;
  const { diffWordsWithSpace } = await import('diff');
  const whole = [
    { value: from, added: false, removed: true },
    { value: to, added: true, removed: false },
  ];
  const parts = diffWordsWithSpace(from, to, { maxEditLength: MOST_CHANGED_WORDS }) ?? whole;
  return { ...finding, wordDiff: parts.map(({ value, added, removed }) => ({ value, added, removed })) };
}
