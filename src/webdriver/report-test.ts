import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { testKeyOf } from '../engine/records.js';
import { pathFrom } from '../events/link.js';
import { RUN_VARIABLE, readRequest, SELENIUM_PROJECT, type TestReport, writeReport } from '../events/test-report.js';
import { firstLineOf, unlessThrown } from '../portable/errors.js';
import { place } from './place.js';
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

/** Selenium has one project, and elsewhere a test may run in several. */
export const idOf = (test: Named): string =>
  testKeyOf([...(place.project === SELENIUM_PROJECT ? [] : [place.project]), ...titlePathOf(test)]);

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
  const { number = 1 } = test;
  const { project, fileRetry } = place;
  const named = {
    test: { id: idOf(test), title: titles.join(' › '), file, line: lineOf(test), project },
    ...{ fileRetry, hasDuplicateTitle: number > 1, lacksBidi: parts.some(({ lacksBidi }) => lacksBidi) },
  };
  const earlier = parts.flatMap((part) => part.earlier.splice(0));
  try {
    for (const [index, own] of earlier.entries())
      writeReport(folder, { ...named, outcome: 'failed', retry: ending.retry + index, batches: own });
    writeReport(folder, {
      ...{ ...named, outcome: ending.outcome, retry: ending.retry + earlier.length, batches },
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
    const all = ['"', "'", '`'].map((quote) => text.indexOf(quote + title + quote, from)).filter((at) => at >= 0);
    return all.length > 0 ? Math.min(...all) : undefined;
  };
  let found = titles.reduce((from, title) => next(title, from) ?? from, 0);
  for (let passed = 1; passed < number; passed++) found = next(titles.at(-1) ?? '', found + 1) ?? found;
  return text.slice(0, found).split('\n').length;
}
