import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

/** The top of the git working tree that holds `root`, or `root` itself where there is none. */
export function repositoryRoot(root: string): string {
  const start = realpathSync(root);
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (dirname(folder) === folder) return start;
  }
}

export const isInRepository = (folder: string): boolean => existsSync(join(repositoryRoot(folder), '.git'));

/** Whether a file, with its links resolved, is the project's own: in the repository, and in no dependency. */
export function isOwnFile(realPath: string, repository: string): boolean {
  const path = relative(repository, realPath);
  return !isAbsolute(path) && !path.split(sep).some((name) => ['..', 'node_modules', '.git'].includes(name));
}
