import { resolve } from 'node:path';
import { RunNotes } from '../events/run-notes.js';
import { RUN_VARIABLE, readRequest } from '../events/test-report.js';
import { idOf, reportTest, titlePathOf } from '../webdriver/report-test.js';
import { followTests } from './follow-tests.js';
import { MochaClock } from './mocha-clock.js';
import { named, numberDuplicateTitles, type Runnable, type Suite, testsIn } from './runnable.js';

/** Follows the tests of this process, if they are part of a run. `sample` is any test or hook, or their prototype. */
export function followSuite(sample: Runnable, clock: MochaClock = new MochaClock()): void {
  const folder = process.env[RUN_VARIABLE];
  if (!folder) return;
  const request = readRequest(folder);
  followTests(sample, { clock, isRerun: request !== undefined }, (root) => {
    numberDuplicateTitles(root);
    // Whichever of these gets no report was left out, by whatever means.
    const due = testsIn(root).flatMap((test) => (test.isPending() ? [] : named(test)));
    new RunNotes(folder).declare(due.map((test) => ({ id: idOf(test), file: titlePathOf(test)[0] ?? '' })));
    if (request?.files.length) keepOnly(root, new Set(request.files));
  });
}

/** For a test of which no code runs, so that only the runner knows of it. */
export function reportUnrun(test: Runnable): void {
  reportTest(named(test), { outcome: test.isPending() ? 'skipped' : 'blocked', retry: 0 });
}

/** Mocha has no way to load a file and leave its tests out. */
function keepOnly(suite: Suite, files: Set<string>): void {
  suite.tests = suite.tests.filter(({ file = '' }) => files.has(resolve(file)));
  for (const inner of suite.suites) keepOnly(inner, files);
}
