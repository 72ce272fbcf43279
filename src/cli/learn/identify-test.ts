import { ExplainedError } from '../../portable/errors.js';
import type { ListedProject } from './list-suite.js';
import { TITLE_END } from './thresholds.js';

export interface KnownTest {
  project: ListedProject;
  titlePath: string[];
}

export interface Clues {
  /** The trace's own: `file:line › titles`. */
  title: string;
  /** The name of the folder that it lies in. */
  folder: string;
  /** The project that a report around it names. */
  reported?: string;
  /** The project that the user gave for traces that tell none. */
  given?: string;
}

const BETWEEN = ' › ';

/** Finds a trace's test in the suite as it is now. Its line may have moved, so that only breaks a tie. */
export function identifyTest(projects: ListedProject[], { title, folder, reported, given }: Clues): KnownTest {
  const [, file = '', line, titles = ''] = /^(.*?):(\d+) › (.*)$/s.exec(title) ?? [];
  const path = file.replaceAll('\\', '/');
  const fitting = projects.flatMap((project) => {
    const tests = project.tests.filter(
      (test) => test.file === path && test.titlePath.slice(1).join(BETWEEN) === titles,
    );
    const test = tests.find((next) => next.line === Number(line)) ?? tests[0];
    return test ? [{ project, ...test }] : [];
  });
  const [first] = fitting;
  if (!first) throw new ExplainedError(`the suite has no test "${path}${BETWEEN}${titles}"`);

  const suffixes = suffixesOf(folder, first.titlePath);
  const named = (name: string | undefined): typeof first | undefined =>
    fitting.find(({ project }) => project.name === name);
  const byFolder = fitting.filter(({ project }) => suffixes.includes(project.name && `-${asFolder(project.name)}`));
  // A folder that names a project which is not here must not leave its trace to the only one that is.
  const [told, another] = reported === undefined ? (suffixes.length > 0 ? byFolder : fitting) : [named(reported)];
  const test = told && !another ? told : named(given);
  if (!test) {
    const names = fitting.map(({ project }) => JSON.stringify(project.name)).join(', ');
    const problem = another ? 'it does not tell its project' : 'its test is no longer in the project that it ran in';
    throw new ExplainedError(`${problem}. Name one with --project: ${names}`);
  }
  if (test.isOptedOut) throw new ExplainedError('its test is tagged @no-heal');
  if (test.project.isReadOnly) throw new ExplainedError('the option memory is read-only');
  return test;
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
