import { escapePattern } from '../portable/text.js';
import { git } from './git.js';

const COMMITS_OF_A_TOKEN = 10; // A token that more commits touched points at none.

/** Makes git print a diff with no context, whatever the user has configured. */
export const PLAIN_DIFF: readonly string[] = [
  '-U0',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--no-relative',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

export interface Change {
  commit: string | null;
  subject: string;
  diff: string;
}

/** The uncommitted changes and the latest commits of a range, as far as they touch lines that hold a token. */
export async function changesWith(root: string, token: string, range: string, mostMs?: number): Promise<Change[]> {
  // Not -S, which would miss `save` being renamed to `save-order`.
  const lines = `-G${escapePattern(token)}`;
  const format = ['--no-show-signature', '--format=%x00%H %s', `-${COMMITS_OF_A_TOKEN}`];
  const [uncommitted, log] = await Promise.all([
    git(root, ['diff', ...PLAIN_DIFF, lines, 'HEAD', '--'], mostMs),
    git(root, ['log', '-p', ...PLAIN_DIFF, ...format, lines, range, '--'], mostMs),
  ]);
  const commits = log
    .split('\0')
    .map((diff) => ({ diff, heading: /^([0-9a-f]{40,64}) (.*)/.exec(diff) }))
    .flatMap(({ diff, heading }) => (heading ? [{ commit: heading[1] ?? '', subject: heading[2] ?? '', diff }] : []));
  return [{ commit: null, subject: 'Uncommitted changes', diff: uncommitted }, ...commits];
}
