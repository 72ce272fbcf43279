import { execFile } from 'node:child_process';

const GIT = { timeout: 10_000, maxBuffer: 32 * 1024 * 1024 }; // One call. Anything more is not worth the wait.

/** Runs git with no shell. Rejects if it fails, takes too long or prints too much. */
export function git(folder: string, args: string[], mostMs = GIT.timeout): Promise<string> {
  // To Node, a timeout of 0 is none.
  const timeout = Math.min(Math.max(mostMs, 1), GIT.timeout);
  const options = { cwd: folder, ...GIT, timeout, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile('git', ['-c', 'core.quotePath=false', ...args], options, (error, stdout) =>
      error ? reject(error) : resolve(stdout),
    );
  });
}

export interface Checkout {
  commit: string | null;
  /** The repository's root. */
  top?: string;
  gitIsMissing?: boolean;
}

/** Where git cannot tell, as in a container without `.git`, the CI system's own variable names the commit. */
export async function readCheckout(folder: string, env: NodeJS.ProcessEnv = process.env): Promise<Checkout> {
  try {
    const [top, commit] = (await git(folder, ['rev-parse', '--show-toplevel', '--revs-only', 'HEAD'])).split('\n');
    return { commit: commit || null, top };
  } catch (error) {
    const gitIsMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return { commit: env.GITHUB_SHA || env.CI_COMMIT_SHA || null, gitIsMissing };
  }
}
