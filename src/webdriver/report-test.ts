import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { testKeyOf } from '../engine/records.js';
import { pathFrom } from '../events/link.js';
import { RUN_VARIABLE, readRequest, SELENIUM_PROJECT, type TestReport, writeReport } from '../events/test-report.js';
import { firstLineOf, unlessThrown } from '../portable/errors.js';
import { type RunningTest, theWorker } from './running-test.js';
import { warnOnce } from './warn-once.js';

/** A test, as its runner knows it. */
export interface Named {
  file: string | undefined;
  titles: string[];
  /** Counts the tests of its file that have these titles, from 1. */
  number?: number | undefined;
}

export const titlePathOf = ({ file, titles, number = 1 }: Named): string[] => [
  file ? pathFrom(theWorker().root, resolve(file)) : '',
  ...(number > 1 ? titles.with(-1, `${titles.at(-1)} (no. ${number})`) : titles),
];

export const idOf = (test: Named): string => testKeyOf(titlePathOf(test));

/** Tells the run how a test ended, with all that its parts have found. */
export function reportTest(
  test: Named,
  ending: Pick<TestReport, 'outcome' | 'retry' | 'error'>,
  parts: RunningTest[] = [],
): void {
  if (ending.outcome === 'passed') for (const part of parts) part.confirm();
  const folder = process.env[RUN_VARIABLE];
  const batches = parts.flatMap((part) => part.batches.splice(0));
  if (!folder) {
    if (batches.length > 0)
      warnOnce(
        'no record, patch or summary is written, unless the tests are started by "npx --no playwright-heal run".',
      );
    return;
  }
  const [file = '', ...titles] = titlePathOf(test);
  try {
    writeReport(folder, {
      ...{ ...ending, batches, lacksBidi: parts.some(({ lacksBidi }) => lacksBidi) },
      isNamesake: (test.number ?? 1) > 1,
      test: { id: idOf(test), title: titles.join(' › '), file, line: lineOf(test), project: SELENIUM_PROJECT },
      // An error may quote what was typed, so it is passed on only to a command that has to show it.
      error: readRequest(folder) && ending.error,
    });
  } catch (error) {
    warnOnce(`some tests are left out of the report: ${firstLineOf(error)}`);
  }
}

let source = { file: '', text: '' };

/** These runners do not know a test's line, so it is where its title is written, after those of its groups. */
function lineOf({ file = '', titles, number = 1 }: Named): number {
  if (source.file !== file) source = { file, text: unlessThrown(() => readFileSync(file, 'utf8')) ?? '' };
  const { text } = source;
  const next = (title: string, from: number): number | undefined => {
    const found = ['"', "'", '`'].map((quote) => text.indexOf(quote + title + quote, from)).filter((at) => at >= 0);
    return found.length > 0 ? Math.min(...found) : undefined;
  };
  let place = titles.reduce((from, title) => next(title, from) ?? from, 0);
  for (let passed = 1; passed < number; passed++) place = next(titles.at(-1) ?? '', place + 1) ?? place;
  return text.slice(0, place).split('\n').length;
}
