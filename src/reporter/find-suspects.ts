import { type Change, changesWith } from '../app-history/changes-with.js';
import { git } from '../app-history/git.js';
import type { RootCause } from '../events/finding.js';
import { Deadline } from '../patch/deadline.js';
import { plural } from '../portable/text.js';
import { groupBy } from './group-findings.js';
import type { LogEntry } from './log-entry.js';
import type { Suspect } from './summary.js';

const TOKENS_OF_A_CAUSE = 4; // Each is one search of the history.
const SUSPECTS_MS = 15_000; // For all those searches, so that a large repository does not hold up the run.
const TIMER_SLACK_MS = 50; // A timer may fire this much before its deadline.
const SHORTEST_TOKEN = 3; // Shorter tokens occur in every diff.

const NO_TIME = 'The time for searching git was used up.';

/** For each cause, the changes since its last green commit that removed something that the locator asks for. */
export async function* findSuspects(root: string, causes: RootCause[], mostMs = SUSPECTS_MS): AsyncGenerator<LogEntry> {
  let deadline: Deadline | undefined;
  let left = 0;
  for (const { key, lastGreenCommit, staleTokens } of causes) {
    const tokens = staleTokens.filter((token) => token.length >= SHORTEST_TOKEN && !/[\0\n]/.test(token));
    if (!lastGreenCommit || !/^[0-9a-f]{7,64}$/.test(lastGreenCommit) || tokens.length === 0) continue;
    deadline ??= new Deadline(mostMs);
    const found =
      deadline.msLeft > 0
        ? await search(root, lastGreenCommit, tokens.slice(0, TOKENS_OF_A_CAUSE), deadline)
        : { suspects: [], note: NO_TIME };
    if (found.note === NO_TIME) left++;
    yield { type: 'suspects', cause: key, ...found };
  }
  if (left > 0)
    yield { type: 'degraded', part: 'git', reason: `${NO_TIME} No commit is named for ${plural(left, 'cause')}.` };
}

async function search(
  root: string,
  since: string,
  tokens: string[],
  deadline: Deadline,
): Promise<{ suspects: Suspect[]; note?: string }> {
  const failure = (note: string): { suspects: []; note: string } => ({
    suspects: [],
    note: deadline.msLeft > TIMER_SLACK_MS ? note : NO_TIME,
  });
  try {
    await git(root, ['cat-file', '-e', `${since}^{commit}`], deadline.msLeft);
  } catch {
    return failure('That commit is not in this clone. In CI, check out with the whole history.');
  }
  const found: Suspect[] = [];
  for (const token of tokens) {
    const changes = await changesWith(root, token, `${since}..HEAD`, deadline.msLeft).catch(() => undefined);
    const removals = changes && deadline.run(() => removalsIn(changes, token));
    if (!removals) return failure('The changes since then are too large for git to search in time.');
    found.push(...removals);
  }
  const suspects = groupBy(found, ({ commit }) => commit ?? '').map((same) => ({
    ...same[0],
    removed: same.flatMap(({ removed }) => removed),
    files: [...new Set(same.flatMap(({ files }) => files))],
  }));
  return { suspects };
}

function removalsIn(changes: Change[], token: string): Suspect[] {
  return changes
    .map(({ diff, ...change }) => ({ ...change, removed: [token], files: filesLosing(diff, token) }))
    .filter(({ files }) => files.length > 0);
}

/** The files that hold the token fewer times after the diff. Inside a longer name, it does not count. */
function filesLosing(diff: string, token: string): string[] {
  const isJoined = (a = '', b = ''): boolean => /^[\w-]{2}$/.test(a + b);
  const timesIn = (line: string): number =>
    line.split(token).filter((before, index, parts) => {
      const after = parts[index + 1];
      return after !== undefined && !isJoined(before.at(-1), token[0]) && !isJoined(token.at(-1), after[0]);
    }).length;
  return diff.split(/^diff --git /m).flatMap((section) => {
    const file = /^--- "?a\/(.*?)"?\t?$/m.exec(section)?.[1];
    const lines = section.slice(section.indexOf('\n@@')).split('\n');
    const times = (sign: string): number =>
      lines.filter((line) => line[0] === sign).reduce((sum, line) => sum + timesIn(line.slice(1)), 0);
    return file && times('-') > times('+') ? [file] : [];
  });
}
