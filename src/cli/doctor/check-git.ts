import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Settings } from '../../config/schema.js';
import { type Check, verdictsOn } from './check.js';

const { ok, warning } = verdictsOn('git');
const NOT_IGNORED = 1;

/** Healing works without git, so nothing here is a problem. */
export function checkGit(root: string, { reportDir, memoryFile }: Settings): Check {
  const git = (...args: string[]): ReturnType<typeof spawnSync> => spawnSync('git', args, { cwd: root });
  const loss = 'so a refusal cannot name the commit behind it';
  const repository = git('rev-parse', '--is-shallow-repository');
  if (repository.error) return warning(`git is not installed, ${loss}.`, 'Install git.');
  if (repository.status !== 0) return warning(`The project is in no git repository, ${loss}.`, 'Run "git init".');
  if (String(repository.stdout).trim() === 'true') {
    return warning(`The clone is shallow, ${loss}.`, 'Run "git fetch --unshallow".');
  }
  const isExposed = (path: string): boolean => git('check-ignore', '--quiet', '--', path).status === NOT_IGNORED;
  const exposed = [isExposed(join(reportDir, 'summary.json')) && reportDir, isExposed(memoryFile) && memoryFile];
  const paths = exposed.filter(Boolean).join(' and ');
  if (paths) return warning(`git does not ignore ${paths}.`, `Add ${paths} to .gitignore.`);
  return ok('The project is in a repository that ignores the report and the memory.');
}
