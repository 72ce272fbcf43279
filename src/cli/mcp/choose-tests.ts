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
  if (project && runner !== 'Playwright')
    throw new ExplainedError(`A ${runner} suite has no projects. Leave out project.`);
  const filterOf = (test: string): string => {
    const [, file = test, line = ''] = /^(.+?)(:\d+)(?::\d+)?$/.exec(test) ?? [];
    const stats = unlessThrown(() => statSync(resolve(root, file)));
    if (!stats) throw new ExplainedError(`tests names ${file}, but there is no such file or folder in ${root}.`);
    if (runner !== 'Playwright' && line)
      throw new ExplainedError(`${runner} cannot choose ${test} by its line. Use grep.`);
    if (runner === 'Mocha') return resolve(root, file);
    if (runner === 'WebdriverIO') return `--spec=${resolve(root, file, stats.isDirectory() ? '**/*' : '')}`;
    const filter = fileFilter(root, file);
    return stats.isDirectory() ? filter.replace(/\$$/, '/.') : filter + line;
  };
  const flags = Object.entries({ [runner === 'WebdriverIO' ? 'mochaOpts.grep' : 'grep']: grep, project }).flatMap(
    ([name, value]) => (value ? `--${name}=${value}` : []),
  );
  return [...tests.map(filterOf), ...flags];
}
