import type { Node } from '@babel/types';
import type { TestRef } from '../../patch/fix-plan.js';
import type { SourceFile } from '../../patch/source/source-file.js';
import { Sources } from '../../patch/source/sources.js';
import { nameOf } from '../../syntax/nodes.js';
import { runMocha } from './run-mocha.js';
import { fileFilter, runPlaywright } from './run-playwright.js';
import type { RunOptions, Selection } from './run-process.js';
import type { TriedRun, TriedTest } from './step-reporter.js';

/** Runs some tests again, with those that they cannot do without. Their lines are those of the files as they are now. */
export function rerunTests(tests: TestRef[], options: RunOptions, env?: Selection['env']): Promise<TriedRun> {
  // The tests of a Mocha file mostly share a browser, and build on each other.
  if (options.runner === 'Mocha')
    return runMocha({ filters: tests.map(({ file }) => file), projects: [], env }, options);
  const sources = new Sources(options.root);
  const filters = tests.map(({ file, line }) => {
    const source = sources.open(file);
    const start = source ? startOfGroup(source, line) : line;
    return `${fileFilter(options.root, file)}${start ? `:${start}` : ''}`;
  });
  return runPlaywright({ filters, projects: tests.map(({ project }) => project), env }, options);
}

/** Runs the tests that the runner's arguments choose. */
export const runTests = (options: RunOptions, env?: Selection['env']): Promise<TriedRun> =>
  (options.runner === 'Mocha' ? runMocha : runPlaywright)({ filters: [], projects: [], env }, options);

/** What a run says of a test. Tests made in a loop share a line; a title that is new in each run leaves only the line. */
export function resultsOf(test: TestRef, { tests }: TriedRun): TriedTest[] {
  const near = tests.filter(({ file, project }) => file === test.file && project === test.project);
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
