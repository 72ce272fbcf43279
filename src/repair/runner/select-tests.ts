import type { Node } from '@babel/types';
import type { SourceFile } from '../../patch/source/source-file.js';
import type { Sources } from '../../patch/source/sources.js';
import { nameOf } from '../../syntax/nodes.js';
import type { Selection } from './run-process.js';
import type { SuiteTest, TriedTest } from './step-reporter.js';

/**
 * What makes a runner run some tests, with those that they cannot do without. Where they are all that the `suite` has
 * in a file, the file is named, which keeps the command line short.
 */
export function selectTests(tests: SuiteTest[], sources: Sources, suite?: SuiteTest[]): Selection {
  const ids = new Set(tests.map(({ id }) => id));
  const projects = new Set(tests.map(({ project }) => project));
  const inPart = new Set(
    suite?.filter(({ id, project }) => projects.has(project) && !ids.has(id)).map(({ entry }) => entry),
  );
  const files = tests.map(({ entry, file, line }) => {
    // No line of a test file stands for a test that a helper declares.
    if (entry !== file || (suite && !inPart.has(entry))) return { file: entry };
    const source = sources.open(file);
    return { file, line: source ? startOfGroup(source, line) : line };
  });
  return { files, projects: [...projects] };
}

/** What a run says of a test. Tests made in a loop share a line; a title that is new in each run leaves only the line. */
export function resultsOf(test: SuiteTest, tried: TriedTest[]): TriedTest[] {
  const near = tried.filter(({ file, project }) => file === test.file && project === test.project);
  const named = near.filter(({ title }) => title === test.title);
  return named.length > 0 ? named : near.filter(({ line }) => line === test.line);
}

/** The line of the outermost serial group around a test, or else its own. If the whole file is serial, there is none. */
export function startOfGroup(source: SourceFile, line: number): number | undefined {
  const groups = source.calls.flatMap((call): (Node | undefined)[] => {
    const callee = source.codeOf(call.callee);
    if (/\bdescribe\.serial\b/.test(callee)) return [call];
    if (nameOf(call.callee) !== 'configure' || !/\bserial\b/.test(source.codeOf(call))) return [];
    return [source.ancestorsOf(call).find((outer) => outer.type === 'CallExpression')];
  });
  if (groups.includes(undefined)) return undefined;
  const around = groups.flatMap((group) =>
    group?.loc && group.loc.start.line <= line && line <= group.loc.end.line ? group.loc.start.line : [],
  );
  return Math.min(line, ...around);
}
