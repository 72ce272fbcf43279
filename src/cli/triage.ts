import { parseArgs } from 'node:util';
import { plural } from '../portable/text.js';
import { describeSuspects, placeOf } from '../reporter/describe-run.js';
import { plainLine } from '../reporter/plain-line.js';
import { type Failures, listFailures, readSummary } from '../reporter/read-summary.js';
import type { SummaryFinding } from '../reporter/summary.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';
import { CHARACTERS_SHOWN, TESTS_SHOWN } from './repair/describe-result.js';

export const triage: Command = {
  help: `Usage: playwright-heal triage [options]

Lists the last run's failures by root cause, the one that fails most tests first.

  --json                 Print them as JSON
${PROJECT_HELP}

Exits with 0 if the run passed, 1 if it did not, and 2 if there is no summary to read.`,

  async run(args) {
    const { values } = parseArgs({ args, options: { ...PROJECT_FLAGS, json: { type: 'boolean' } } });
    const failures = listFailures(readSummary((await locateProject(values)).reportDir));
    console.log(values.json ? JSON.stringify(failures, null, 2) : describe(failures));
    return failures.status === 'passed' ? 0 : 1;
  },
};

function describe({ status, tests, causes, healable, undiagnosed }: Failures): string {
  const ending = status === 'passed' || status === 'failed' ? '' : ` The run did not finish: ${status}.`;
  const blocks = [
    [`${tests.failed} of ${plural(tests.total, 'test')} failed.${ending}`],
    ...causes.map((cause, index) => [
      `${index + 1}. ${plainLine(cause.summary)} (${plural(cause.tests, 'test')})`,
      ...indent([
        ...cause.evidence.map((line) => `- ${line}`),
        ...(cause.lastGreenCommit
          ? [`- Last green at ${cause.lastGreenCommit.slice(0, 7)}. ${cause.gitNote ?? ''}`]
          : []),
        ...describeSuspects(cause).map((line) => `- ${line}`),
        ...(cause.modelNote ? [`- The model says: ${cause.modelNote}`] : []),
      ]),
      ...cause.findings.flatMap(describeFinding),
    ]),
    healable.length > 0 ? ['Would have been healed outside observe mode:', ...healable.flatMap(describeFinding)] : [],
    undiagnosed.length > 0
      ? ["Failed with no diagnosis; see the test runner's own errors:", ...indent(titlesOf(undiagnosed))]
      : [],
  ];
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');
}

const indent = (lines: string[], by = 3): string[] =>
  lines.map((line) => ' '.repeat(by) + plainLine(line, CHARACTERS_SHOWN));

const describeFinding = (finding: SummaryFinding): string[] => [
  ...indent([`${finding.id}  ${placeOf(finding)}  ${finding.locator}`]),
  ...indent([`${finding.class}: ${finding.reason}`, ...titlesOf(finding.tests)], 5),
];

function titlesOf(tests: SummaryFinding['tests']): string[] {
  const titles = tests.map(
    ({ project, file, line, title }) => `in ${project && `[${project}] `}${file}:${line} › ${title}`,
  );
  return titles.length > TESTS_SHOWN
    ? [...titles.slice(0, TESTS_SHOWN), `… and ${titles.length - TESTS_SHOWN} more`]
    : titles;
}
