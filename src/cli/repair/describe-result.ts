import { plural } from '../../portable/text.js';
import { plainLine } from '../../reporter/plain-line.js';
import type { RepairResult, ShownEdit } from './result.js';
import { LEFT_TITLES } from './why-left.js';

export const CHARACTERS_SHOWN = 2000; // The rest are in the report.
export const TESTS_SHOWN = 5; // The rest are counted, and are in the report.
export const NOT_JUDGED = 'Pass, and could not be judged under the delay';

/** What a person needs to judge an edit, a line for each fact. */
export function factsOf(edit: ShownEdit): string[] {
  const { kind, unproven, before, now, evidence, appEdit, review, tests } = edit;
  const titles = tests.slice(0, TESTS_SHOWN).map(({ title }) => title);
  const more = tests.length > titles.length ? `, and ${tests.length - titles.length} more` : '';
  const facts = [
    kind === 'expected-value' && 'This changes an expected value. If the page is wrong, it hides a bug.',
    kind === 'timeout' && 'This lengthens a timeout. If the page has become too slow, it hides that.',
    before && `Before: ${before}`,
    now && `Now: ${now}`,
    evidence.length > 0 && `Evidence: ${evidence.join(', ')}`,
    appEdit && `The app's edit: ${appEdit.file}:${appEdit.line}${appEdit.commit ? ` (${appEdit.commit})` : ''}`,
    appEdit && `  was: ${appEdit.removed}`,
    appEdit && `  now: ${appEdit.added}`,
    review ? `To review: ${review}` : 'Users see no change that matters.',
    proofOf(edit),
    `${unproven ? 'Concerns' : 'Mends'}: ${titles.join('; ')}${more}`,
  ];
  return facts.filter((fact) => typeof fact === 'string' && fact !== '') as string[];
}

export function proofOf({ kind, unproven }: ShownEdit): string {
  if (unproven) return `Unproven: ${unproven}`;
  return kind === 'wait'
    ? 'Proven: it passes with this edit under the same delay, and with healing off.'
    : 'Proven with healing off.';
}

export function countsOf({ tests, edits }: RepairResult): string {
  const written = edits.filter((edit) => edit.written).length;
  return `Wrote ${plural(written, 'edit')}, and mended ${plural(tests.mended, 'test')}.`;
}

export function summaryOf(result: RepairResult): string {
  const { tests, ranOutOfTime } = result;
  const counts = countsOf(result);
  const rest = tests.left > 0 ? `${plural(tests.left, 'test still fails', 'tests still fail')}.` : 'No test fails.';
  return ranOutOfTime ? `${counts} The time ran out, with ${plural(tests.left, 'test')} left.` : `${counts} ${rest}`;
}

export const nameOfTest = ({ project, file, line, title }: ShownEdit['tests'][number]): string =>
  `${project && `[${project}] `}${file}:${line} › ${title}`;

/** The lines that end the command. `withEdits` is for a user who has not been shown them. */
export function describeResult(result: RepairResult, withEdits: boolean, report: string): string[] {
  const { edits, left, needHealing, notJudged } = result;
  const ofEdit = (edit: ShownEdit): string[] => [
    `  ${edit.file}:${edit.line}`,
    ...edit.hunk
      .split('\n')
      .filter((row) => /^[+-]/.test(row))
      .map((row) => `    ${row[0]} ${plainLine(row.slice(1))}`),
    ...factsOf(edit).map((fact) => `    ${plainLine(fact)}`),
  ];
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...lines] : []);
  const editsThat = (areWritten: boolean): string[] =>
    edits.filter(({ written }) => withEdits && written === areWritten).flatMap(ofEdit);
  return [
    ...section('Written:', editsThat(true)),
    ...section('Not written. Without --yes, repair offers these too:', editsThat(false)),
    ...section(
      'Pass only with healing on:',
      needHealing.map((test) => `  ${plainLine(nameOfTest(test))}`),
    ),
    ...section(
      `${NOT_JUDGED}:`,
      notJudged.map((test) => `  ${plainLine(nameOfTest(test))}`),
    ),
    ...Object.entries(LEFT_TITLES).flatMap(([verdict, title]) =>
      section(
        `${title}:`,
        left
          .filter((test) => test.verdict === verdict)
          .flatMap((test) => [`  ${plainLine(nameOfTest(test))}`, `    ${plainLine(test.reason, CHARACTERS_SHOWN)}`]),
      ),
    ),
    '',
    summaryOf(result),
    ...(edits.length + left.length > 0 ? [`Report: ${report}`] : []),
    ...(edits.some(({ written }) => written) ? ['To review what was written:', '  git diff'] : []),
  ];
}
