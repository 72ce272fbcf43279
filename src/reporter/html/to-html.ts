import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { detailFindings } from '../detail-findings.js';
import { entriesOf, type LogEntry, patchOf } from '../log-entry.js';
import { summarise } from '../summarise.js';
import type { ReportData } from './report-data.js';
import { failedTestsOf, toCards } from './to-cards.js';
import { withRepairs } from './with-repairs.js';

/** One file that needs no network. The run is in it only as JSON, and its policy lets no other script run. */
export function toHtml(log: LogEntry[]): string {
  const dist = join(dirname(createRequire(import.meta.url).resolve('playwright-heal/package.json')), 'dist');
  const script = readFileSync(join(dist, 'report-page.js'), 'utf8');
  const style = readFileSync(join(dist, 'report-page.css'), 'utf8');
  const data = JSON.stringify(withRepairs(toData(log), log)).replaceAll('<', '\\u003c');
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

function toData(log: LogEntry[]): ReportData {
  const summary = summarise(log);
  const { findings: _, ...run } = summary;
  const { runId, startedAt, commit, status, healed, proposed, refused, warnings } = run;
  const tests = run.tests.passed + run.tests.failed;
  const findings = detailFindings(log, summary);
  return {
    run,
    repair: undefined,
    findings,
    cards: toCards(log, summary, findings),
    failed: failedTestsOf(log),
    patch: patchOf(log),
    folder: entriesOf(log, 'plan').at(-1)?.folder,
    trend: [
      ...(entriesOf(log, 'history')[0]?.trend ?? []),
      { runId, startedAt, commit, status, tests, healed, proposed, refused, warnings },
    ],
  };
}
