import type { AppEdit } from '../events/finding.js';
import { LIMITS } from '../portable/limits.js';
import { asWholeWords, type Replacement, replacementsOf } from '../portable/replacements.js';
import { escapePattern } from '../portable/text.js';
import { PLAIN_DIFF } from './changes-with.js';
import { git } from './git.js';
import { type Hunk, hunksOf } from './hunks-of.js';

const SMALL_HUNK = 12; // Lines on each side. In a longer one, a text that goes and one that comes may be unrelated.

/** The edit since a commit that has replaced one text, hook or route with the other. It need not be committed. */
export async function findEdit(root: string, since: string, [before, now]: Replacement): Promise<AppEdit | undefined> {
  const wordsOf = (text: string): string[] => text.match(/[A-Za-z\d]+|[^\s\p{P}\p{S}]+/gu) ?? [];
  const changed = [...wordsOf(before), ...wordsOf(now)].filter(
    (word) => !(wordsOf(before).includes(word) && wordsOf(now).includes(word)),
  );
  const [longest = before] = changed.toSorted((a, b) => b.length - a.length);
  if (!/^[0-9a-f]{7,64}$/.test(since) || before === now) return undefined;
  // Without a repository, or in one that is too large to search, there is just no answer.
  const diff = await git(root, ['diff', ...PLAIN_DIFF, '-M', `-G${escapePattern(longest)}`, since, '--']).catch(
    () => '',
  );
  const edit = editIn(diff, [before, now]);
  return edit && { ...edit, commit: await commitOf(root, edit) };
}

/** The same for one diff with no context. */
export function editIn(diff: string, [before, now]: Replacement): AppEdit | undefined {
  const hunks = hunksOf(diff).filter(({ removed, added }) => removed.length > 0 && added.length > 0);
  // One word of a longer text is replaced somewhere in every release.
  const isTelling = ([part]: Replacement): boolean => part === before || /\/|\S\s+\S/.test(part);
  for (const replacement of replacementsOf(before, now).filter(isTelling)) {
    for (const hunk of hunks) {
      const edit = editInHunk(hunk, replacement);
      if (edit) return edit;
    }
  }
  return undefined;
}

function editInHunk({ file, line, ...hunk }: Hunk, [before, now]: Replacement): AppEdit | undefined {
  const removed = hunk.removed.map(withoutEscapes);
  const added = hunk.added.map(withoutEscapes);
  const [old, current] = [before, now].map((text) => asWholeWords(escapePattern(text))) as [RegExp, RegExp];
  const timesIn = (lines: string[], text: RegExp): number => lines.join('\n').match(text)?.length ?? 0;
  const hasGone = now.includes(before) || timesIn(removed, old) > timesIn(added, old);
  const hasCome = before.includes(now) || timesIn(added, current) > timesIn(removed, current);
  if (!hasGone || !hasCome) return undefined;
  const isSmall = Math.max(removed.length, added.length) <= SMALL_HUNK;
  for (const from of removed.filter((text) => text.match(old))) {
    const exact = added.indexOf(from.replace(old, () => now));
    const at = exact < 0 && isSmall ? added.findIndex((text) => text.match(current)) : exact;
    const shown = (text: string): string => text.slice(0, LIMITS.quotedMessage);
    if (at >= 0) return { file, line: line + at, removed: shown(from), added: shown(added[at] as string) };
  }
  return undefined;
}

/** Catalogues and string literals escape their quotes, and some all that is not ASCII. */
const withoutEscapes = (line: string): string =>
  line
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\(?=['"/])/g, '');

async function commitOf(root: string, { file, line }: AppEdit): Promise<string | undefined> {
  try {
    const top = (await git(root, ['rev-parse', '--show-toplevel'])).trim();
    const blame = await git(top, ['blame', '--porcelain', `-L${line},${line}`, '--', file]);
    return /^0{40}/.test(blame) ? 'not committed' : `${blame.slice(0, 7)} ${/^summary (.*)/m.exec(blame)?.[1]}`;
  } catch {
    return undefined;
  }
}
