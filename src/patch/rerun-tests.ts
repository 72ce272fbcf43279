import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { TestRef } from './fix-plan.js';
import { fileFilter, type RunOptions, runPlaywright } from './run-playwright.js';

/** The part of Playwright's JSON report that is read here. */
interface Suite {
  suites?: Suite[];
  specs?: Spec[];
}
interface Spec {
  title: string;
  file: string;
  line: number;
  tests: { projectName: string; status: string; results: { error?: { message?: string } }[] }[];
}
type Report = Suite & { config: { rootDir: string }; errors: { message?: string }[] };

/** Runs tests with healing off, and gives the reason for each that did not pass. */
export async function rerunTests(tests: TestRef[], options: RunOptions): Promise<Map<TestRef, string>> {
  const { root } = options;
  const filters = tests.map(({ file, line }) => `${fileFilter(root, file)}:${line}`);
  const projects = tests.map(({ project }) => project);
  const report = await runPlaywright<Report>({ filters, projects, reporter: 'json' }, options);
  const specs = specsOf(report);
  const failures = new Map<TestRef, string>();
  for (const test of tests) {
    const atLine = specs.filter(
      ({ file, line }) => line === test.line && resolve(report.config.rootDir, file) === resolve(root, test.file),
    );
    // Tests made in a loop share a line; a title that is new in each run leaves only the line to go by.
    const named = atLine.filter(({ title }) => test.title === title || test.title.endsWith(` ${title}`));
    const runs = (named.length > 0 ? named : atLine)
      .flatMap((spec) => spec.tests)
      .filter(({ projectName }) => projectName === test.project);
    const failed = runs.find(({ status }) => status !== 'expected' && status !== 'flaky');
    if (runs.length > 0 && !failed) continue;
    const error = failed?.results.at(-1)?.error ?? report.errors[0];
    failures.set(test, stripVTControlCharacters(error?.message ?? 'it did not run').split('\n')[0] ?? '');
  }
  return failures;
}

function specsOf(suite: Suite): Spec[] {
  return [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
}
