import { addTo } from '../portable/add-to.js';
import { plural } from '../portable/text.js';
import { describeCarried } from './describe-carried.js';
import { plainLine } from './plain-line.js';
import type { Cause, Flaky, Summary, SummaryFinding } from './summary.js';
import { VERDICTS, type Verdict, verdictOf } from './verdicts.js';

const REFUSALS_SHOWN = 25; // In the terminal. Each needs a person, so many are listed.
const INDENT = 14; // Characters, for the longest verdict of a run.
const OTHERS_SHOWN = 10; // The rest are in the report.

/** The lines that end a run in the terminal. A run with nothing to say has none. */
export function describeRun(summary: Summary): string[] {
  const degraded = summary.degraded.map(describeDegraded);
  if (!hasNews(summary)) return degraded;
  const section = (outcome: SummaryFinding['outcome']): string[] =>
    shorten(summary.findings.filter((finding) => finding.outcome === outcome).map(describeFinding), OTHERS_SHOWN);
  const { calls, total } = summary.tokens;
  return [
    `playwright-heal: ${headlineOf(summary)}`,
    ...shorten(describeRefusals(summary), REFUSALS_SHOWN),
    ...shorten((summary.flaky ?? []).map(describeFlaky), OTHERS_SHOWN),
    ...section('warning'),
    ...section('healed'),
    ...section('proposed'),
    ...(calls > 0 ? [`  The model was asked ${plural(calls, 'time')}, for ${plural(total, 'token')}.`] : []),
    ...describeCarried(summary.carried, OTHERS_SHOWN),
    ...degraded,
  ];
}

export const hasNews = ({ findings, flaky }: Summary): boolean => findings.length > 0 || flaky !== undefined;

export function headlineOf({ healed, proposed, refused, warnings, findings, flaky }: Summary): string {
  const toReview = findings.filter(({ proposal }) => proposal).length;
  const parts = [
    `${healed} healed`,
    proposed > 0 && `${proposed} proposed`,
    `${refused} refused${toReview > 0 ? ` (${toReview} with a proposal)` : ''}`,
    warnings > 0 && plural(warnings, 'warning'),
    flaky && `${flaky.length} flaky`,
  ];
  return parts.filter(Boolean).join(', ');
}

export const placeOf = ({ location }: SummaryFinding): string => `${location.file}:${location.line}`;

/** The lines of each refusal, with those that share a cause together. */
function describeRefusals({ findings, causes }: Summary): string[][] {
  const byCause = new Map<string | null, SummaryFinding[]>();
  for (const finding of findings) addTo(byCause, finding.cause, finding);
  return causes.flatMap((cause) => {
    const blocks = (byCause.get(cause.key) ?? []).map(describeFinding);
    if (blocks.length > 1)
      blocks[0]?.unshift(`  One cause fails ${plural(cause.tests, 'test')}: ${plainLine(cause.summary)}`);
    blocks.at(-1)?.push(...describeSuspects(cause).map(indented));
    return blocks;
  });
}

export function describeSuspects({ suspects }: Pick<Cause, 'suspects'>): string[] {
  return suspects.map(({ commit, subject, removed, files }) => {
    const change = commit ? `Commit ${commit.slice(0, 7)} (${subject})` : subject;
    return plainLine(
      `${change} removed ${removed.map((token) => JSON.stringify(token)).join(', ')} from ${files.join(', ')}`,
    );
  });
}

function describeFinding(finding: SummaryFinding): string[] {
  const { outcome, state, locator, replacement, reason, explanation, proposal, tests } = finding;
  const isReplaced = replacement !== null && (outcome !== 'refused' || proposal !== undefined);
  const notes = [
    tests.length > 1 && `${tests.length} tests`,
    outcome === 'healed' && state === 'unconfirmed' && 'unconfirmed: the test did not pass',
    finding.forgotten && 'forgotten',
    finding.chosenByModel && 'by the model',
  ].filter(Boolean);
  // An edit is of no use in part.
  const edit = isReplaced ? ` → ${plainLine(replacement, Number.POSITIVE_INFINITY)}` : '';
  const what = `${plainLine(placeOf(finding))}  ${plainLine(locator)}${edit}`;
  const first = `${labelOf(verdictOf(finding))}${what.trimEnd()}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
  if (isReplaced && outcome !== 'refused') return [first];
  const lines = explanation
    ? [explanation.change, ...explanation.evidence, proposal?.check ?? explanation.advice]
    : [reason];
  return [first, ...lines.map(indented)];
}

const labelOf = (verdict: Verdict): string => `  ${VERDICTS[verdict].toLowerCase()}`.padEnd(INDENT);

const indented = (line: string): string => ' '.repeat(INDENT) + plainLine(line);

function describeFlaky({ test, race, reason }: Flaky): string[] {
  const { file, line } = race?.location ?? test;
  return [`${labelOf('flaky')}${plainLine(`${file}:${line}`)}  ${plainLine(test.title)}`, indented(reason)];
}

function shorten(blocks: string[][], most: number): string[] {
  const more = blocks.length - most;
  return [...blocks.slice(0, most).flat(), ...(more > 0 ? [indented(`… and ${more} more in the report`)] : [])];
}

export const describeDegraded = ({ part, reason }: { part: string; reason: string }): string =>
  `playwright-heal is degraded (${plainLine(part)}): ${plainLine(reason)}`;
