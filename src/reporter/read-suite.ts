import type { FullProject } from '@playwright/test/reporter';
import { pathFrom } from '../events/link.js';
import type { Suite, TestRef } from '../patch/fix-plan.js';
import { testIdAttributesIn } from '../selector/playwright/parse.js';

/** Where the tests are. A project that was left out of the run is left out here, since `verify` will not start it. */
export function readSuite(tests: TestRef[], all: Partial<FullProject>[], root: string): Suite {
  const names = new Set(tests.map(({ project }) => project));
  const projects = all.filter(({ name = '' }) => names.has(name));
  return {
    files: [...new Set(tests.map(({ file }) => file))].sort(),
    folders: projects.flatMap(({ testDir }) => (testDir ? [pathFrom(root, testDir)] : [])),
    projects: [...names].sort(),
    testIdAttributes: projects.flatMap(({ use }) => testIdAttributesIn(use?.testIdAttribute ?? '')),
  };
}
