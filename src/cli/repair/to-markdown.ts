import { plainLine } from '../../reporter/plain-line.js';
import { factsOf, NOT_JUDGED, nameOfTest, summaryOf } from './describe-result.js';
import type { RepairResult, ShownEdit } from './result.js';
import { LEFT_TITLES } from './why-left.js';

const MOST_SHOWN = 25; // The rest are counted, and are in the report.

/** The result for the description of a pull request. Whatever comes from a page or a test stands in a code block. */
export function toMarkdown(result: RepairResult): string {
  const { edits, left, needHealing, notJudged } = result;
  const section = (title: string, blocks: string[]): string[] => {
    const more = blocks.length - MOST_SHOWN;
    const rest = more > 0 ? [`… and ${more} more.`] : [];
    return blocks.length > 0 ? [`### ${title}`, ...blocks.slice(0, MOST_SHOWN), ...rest] : [];
  };
  const ofEdits = (chosen: (edit: RepairResult['edits'][number]) => boolean): string[] =>
    edits.filter(chosen).map(ofEdit);
  const parts = [
    '## Repaired tests',
    summaryOf(result),
    ...Object.entries(LEFT_TITLES).flatMap(([verdict, title]) =>
      section(
        title,
        left.filter((test) => test.verdict === verdict).map((test) => fenced('text', [nameOfTest(test), test.reason])),
      ),
    ),
    ...section(
      'Written: to review',
      ofEdits(({ written, review }) => written && review !== null),
    ),
    ...section(
      'Written: nothing changed for users',
      ofEdits(({ written, review }) => written && review === null),
    ),
    ...section(
      'Not written',
      ofEdits(({ written }) => !written),
    ),
    ...section(
      'Pass only with healing on',
      needHealing.map((test) => fenced('text', [nameOfTest(test)])),
    ),
    ...section(
      NOT_JUDGED,
      notJudged.map((test) => fenced('text', [nameOfTest(test)])),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

function ofEdit(edit: ShownEdit): string {
  const rows = edit.hunk.split('\n').filter((row) => /^[+-]/.test(row));
  return fenced('diff', [`@@ ${edit.file}:${edit.line} @@`, ...rows, ...factsOf(edit).map((fact) => `# ${fact}`)]);
}

function fenced(language: string, lines: string[]): string {
  const text = lines.map((line) => plainLine(line)).join('\n');
  const fence = (text.match(/`+/g) ?? []).reduce(
    (longest, run) => (run.length < longest.length ? longest : `${run}\``),
    '```',
  );
  return `${fence}${language}\n${text}\n${fence}`;
}
