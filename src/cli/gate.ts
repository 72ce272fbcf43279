import { parseArgs } from 'node:util';
import { readCheckout } from '../app-history/git.js';
import { ExplainedError } from '../portable/errors.js';
import type { GateLimits, LimitCheck } from '../reporter/check-limits.js';
import { checkLimits, describeCheck, LIMIT_LABELS } from '../reporter/check-limits.js';
import { placeOf } from '../reporter/describe-run.js';
import { addToJobSummary, annotate, escapeHtml, isOnGitHub } from '../reporter/github/tell-github.js';
import { plainLine } from '../reporter/plain-line.js';
import { readSummary } from '../reporter/read-summary.js';
import type { Summary } from '../reporter/summary.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';

const FINDINGS_SHOWN = 10; // The rest are counted, and are in the report.

export const gate: Command = {
  help: `Usage: playwright-heal gate [options]

Checks the last run's summary.json against limits. With no limit given, it allows no heal.

  --max-heals <n>           Distinct heals
  --max-unverified <n>      Heals whose fix has not passed "playwright-heal verify"
  --max-model-heals <n>     Heals that the model chose
  --max-warnings <n>        Steps that passed suspiciously
  --max-unpatched-runs <n>  Runs in a row that may need the same heal
  --commit <sha>            The commit that the run must be of; by default the one checked out
  --json                    Print the result as JSON
${PROJECT_HELP}

Exits with 0 within the limits, 1 over a limit, and 2 if the summary is missing, unreadable,
from an interrupted run, from a merge that lacks a shard or from another commit.
Failed tests are Playwright's to report.`,

  async run(args) {
    const limitFlags = Object.fromEntries(NAMES.map((name) => [flagOf(name), { type: 'string' as const }]));
    const options = { ...limitFlags, ...PROJECT_FLAGS, commit: { type: 'string' }, json: { type: 'boolean' } } as const;
    const { values } = parseArgs({ args, options });
    const limits = readLimits(values);
    if (values.commit !== undefined && !/^[0-9a-f]{4,64}$/i.test(values.commit))
      throw new ExplainedError(`--commit is "${values.commit}", but it must be a commit's hash.`);
    const { root, reportDir } = await locateProject(values);
    const summary = readSummary(reportDir);
    requireUsable(summary, values.commit?.toLowerCase() ?? (await readCheckout(root)).commit);

    const checks = checkLimits(summary, limits);
    const passed = checks.every((check) => check.passed);
    const { runId, commit, status, degraded } = summary;
    if (values.json) console.log(JSON.stringify({ passed, runId, commit, status, checks, degraded }, null, 2));
    else print(checks, summary, passed);
    return passed ? 0 : 1;
  },
};

const NAMES = Object.keys(LIMIT_LABELS) as (keyof GateLimits)[];

const flagOf = (name: string): string => name.replace(/[A-Z]/g, '-$&').toLowerCase();
const describe = (check: LimitCheck): string => describeCheck(check, (name) => `--${flagOf(name)}`);

function readLimits(values: Record<string, unknown>): GateLimits {
  const given = NAMES.filter((name) => values[flagOf(name)] !== undefined).map((name) => {
    const text = String(values[flagOf(name)]);
    if (/^\d+$/.test(text)) return [name, Number(text)];
    throw new ExplainedError(`--${flagOf(name)} is "${text}", but it must be a whole number, 0 or more.`);
  });
  return given.length > 0 ? Object.fromEntries(given) : { maxHeals: 0 };
}

function requireUsable({ status, incomplete, commit }: Summary, expected: string | null): void {
  if (incomplete)
    throw new ExplainedError(
      `the run is incomplete, so its counts are too low. ${plainLine(incomplete)} Merge the reports of all its shards, each run to its end.`,
    );
  if (status === 'interrupted' || status === 'timedout') {
    const how = status === 'timedout' ? 'hit its global timeout' : 'was interrupted';
    throw new ExplainedError(
      `the summary is from a run that ${how}, so its counts are not complete. Run the tests again.`,
    );
  }
  if (commit && expected && !commit.startsWith(expected))
    throw new ExplainedError(
      `the summary is from commit ${commit.slice(0, 7)}, not ${expected.slice(0, 7)}. Run the tests again, or pass --commit ${commit.slice(0, 7)} if that is the run that you mean.`,
    );
}

function print(checks: LimitCheck[], summary: Summary, passed: boolean): void {
  for (const check of checks) {
    console.log(describe(check));
    if (check.passed) continue;
    const outcome = check.name === 'maxWarnings' ? 'warning' : 'healed';
    const behind = summary.findings.filter(
      (finding) => finding.outcome === outcome && check.findings.includes(finding.id),
    );
    for (const finding of behind.slice(0, FINDINGS_SHOWN))
      console.log(`        ${finding.id}  ${plainLine(`${placeOf(finding)}  ${finding.locator || finding.reason}`)}`);
    if (behind.length > FINDINGS_SHOWN) console.log(`        … and ${behind.length - FINDINGS_SHOWN} more`);
    if (isOnGitHub()) annotate('error', { title: 'playwright-heal gate' }, [describe(check)]);
  }
  for (const { part, reason } of summary.degraded) console.log(plainLine(`The run was degraded (${part}): ${reason}`));
  if (summary.commit === null) console.log('The run names no commit, so the summary may be from an older one.');
  if (summary.status === 'failed') console.log('The run itself failed: "npx --no playwright-heal triage" says why.');
  const verdict = `The gate ${passed ? 'passed' : 'failed'}.`;
  console.log(verdict);
  if (isOnGitHub()) addToJobSummary(`<p><b>${verdict}</b><br>${checks.map(describe).map(escapeHtml).join('<br>')}</p>`);
}
