import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';
import { fileFilter } from '../../repair/runner/run-playwright.js';
import type { ProjectPaths } from '../locate-project.js';

export interface Choice {
  /** Files, folders or `file:line`. */
  tests: string[];
  grep?: string | undefined;
  project?: string | undefined;
}

/** The runner's arguments for just these tests. Playwright would take a bare path as a regular expression. */
export function chooseTests({ tests, grep, project }: Choice, paths: Pick<ProjectPaths, 'root' | 'runner'>): string[] {
  const { root, runner } = paths;
  if (project && runner === 'Mocha') throw new ExplainedError('A Mocha suite has no projects. Leave out project.');
  const filterOf = (test: string): string => {
    const [, file = test, line = ''] = /^(.+?)(:\d+)(?::\d+)?$/.exec(test) ?? [];
    const stats = unlessThrown(() => statSync(resolve(root, file)));
    if (!stats) throw new ExplainedError(`tests names ${file}, but there is no such file or folder in ${root}.`);
    if (runner === 'Mocha' && line) throw new ExplainedError(`Mocha cannot choose ${test} by its line. Use grep.`);
    if (runner === 'Mocha') return resolve(root, file);
    const filter = fileFilter(root, file);
    return stats.isDirectory() ? filter.replace(/\$$/, '/.') : filter + line;
  };
  const flags = Object.entries({ grep, project }).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
  return [...tests.map(filterOf), ...flags];
}
