import { createHash } from 'node:crypto';
import { ExplainedError } from '../../portable/errors.js';
import type { ListedProject, ListedTest } from './list-suite.js';

const TITLE_END = 12; // Playwright shortens a test's folder name in the middle, and keeps more than this of its end.
const FOLDER_DIGEST = 5; // The characters of a digest that it puts there.

export interface KnownTest extends ListedTest {
  project: ListedProject;
}

export interface TestHints {
  /** The trace's own: `file:line › titles`. */
  title: string;
  /** The name of the folder that it lies in. */
  folder: string;
  /** The project that a report around it names. */
  reported?: string;
  /** The test file that it names. */
  reportedFile?: string;
  /** The project that the user gave for traces that tell none. */
  given?: string;
}

const BETWEEN = ' › ';

/** Finds a trace's test in the suite as it is now. Its line may have moved, so that only breaks a tie. */
export function identifyTest(projects: ListedProject[], hints: TestHints): KnownTest {
  const { title, folder, reported, given } = hints;
  const [, file = '', line, titles = ''] = /^(.*?):(\d+) › (.*)$/s.exec(title) ?? [];
  const path = slashed(file);
  const fitting = projects.flatMap((project) => {
    const tests = project.tests.filter(
      (test) => test.file === path && test.titlePath.slice(1).join(BETWEEN) === titles,
    );
    const [one] = tests;
    return one ? [{ project, tests, titlePath: one.titlePath }] : [];
  });
  const [first] = fitting;
  if (!first) throw new ExplainedError(`the suite has no test "${path}${BETWEEN}${titles}"`);

  const suffixes = suffixesOf(folder, first.titlePath);
  const named = (name: string | undefined): typeof first | undefined =>
    fitting.find(({ project }) => project.name === name);
  const byFolder = fitting.filter(({ project }) => suffixes.includes(project.name && `-${asFolder(project.name)}`));
  // A folder that names a project which is not here must not leave its trace to the only one that is.
  const [told, another] = reported === undefined ? (suffixes.length > 0 ? byFolder : fitting) : [named(reported)];
  const chosen = told && !another ? told : named(given);
  if (!chosen) {
    const names = fitting.map(({ project }) => JSON.stringify(project.name)).join(', ');
    const problem = another ? 'it does not tell its project' : 'its test is no longer in the project that it ran in';
    throw new ExplainedError(`${problem}. Name one with --project: ${names}`);
  }
  const tests = inItsFile(chosen.tests, hints);
  const test = { project: chosen.project, ...(tests.find((next) => next.line === Number(line)) ?? tests[0]) };
  if (test.isOptedOut) throw new ExplainedError('its test is tagged @no-heal');
  if (test.project.isReadOnly) throw new ExplainedError('the option memory is read-only');
  return test;
}

/** A trace names the file that declares its test. That may be a helper, which several test files call. */
function inItsFile(tests: ListedTest[], { folder, reportedFile }: TestHints): [ListedTest, ...ListedTest[]] {
  const isSettled = (some: ListedTest[]): some is [ListedTest, ...ListedTest[]] =>
    new Set(some.map(({ titlePath }) => titlePath[0])).size === 1;
  if (isSettled(tests)) return tests;
  const told = tests.filter((test) =>
    reportedFile === undefined ? isFolderOf(test, folder) : slashed(test.titlePath[0] ?? '') === slashed(reportedFile),
  );
  if (isSettled(told)) return told;
  throw new ExplainedError(
    'several test files declare its test through a helper, and it does not tell which. Give its report, or its folder of test results',
  );
}

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** A test's output folder starts with its file and titles. A long name has part of its digest in place of its middle. */
function isFolderOf({ testFile, titlePath }: ListedTest, folder: string): boolean {
  const start = testFile.replace(/\.(spec|test)\.\w+$/, '').replaceAll('/', '-');
  const name = `${start}-${asFolder(titlePath.slice(1).join(' '))}`;
  const digest = createHash('sha1').update(name).digest('hex');
  return folder.startsWith(name) || folder.includes(`-${digest.slice(0, FOLDER_DIGEST)}-`);
}

/** Of ASCII, a folder of test results keeps only letters, digits and hyphens. */
const asFolder = (text: string): string => text.replace(/[^a-z\d\-\u0080-\uffff]+/gi, '-');

/** What may stand for the project in the name of a test's output folder: all that follows the test's title. */
function suffixesOf(folder: string, titlePath: string[]): string[] {
  const end = `-${asFolder(titlePath.slice(1).join(' '))}`.slice(-TITLE_END);
  const names = [folder, folder.replace(/(-retry\d+)?(-repeat\d+)?$/, '')];
  return names.flatMap((name) =>
    Array.from(name.split(''), (_, at) => (name.startsWith(end, at) ? [name.slice(at + end.length)] : [])).flat(),
  );
}
