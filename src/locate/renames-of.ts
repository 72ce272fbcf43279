import type { Rename } from '../events/finding.js';
import { type Question, staleTokens } from '../match/question.js';
import { areAlternatives } from '../match/text/meaning.js';
import { BOX_WORDS, isGenerated, stateOf, without, wordsOfName } from '../match/text/words.js';

const MOST_RENAMES = 200; // For one heal. A rebuilt page has more, and each goes into the log.

const SORTS: Record<string, Rename['of']> = { '.': 'class', '#': 'id', '@': 'test-id', '[': 'attribute' };

/** The renames that the page has shown, for the patch to carry to other locators. The best attested come first. */
export function renamesOf(question: Question, isWritable: (name: string) => boolean): Rename[] | undefined {
  const healed = staleTokens(question).flatMap((token) => ('value' in token ? [token.value] : []));
  const renames = [...(question.alignment?.renames ?? [])]
    .sort(([, a], [, b]) => b.votes - a.votes)
    .map(([from, { to }]) => ({ of: SORTS[from.charAt(0)] as Rename['of'], from: from.slice(1), to: to.slice(1) }))
    .filter(({ from, to }) => [from, to].every((name) => !isGenerated(name) && isWritable(name)))
    .filter((rename) => !mayBeAnotherState(rename, healed.includes(rename.from)));
  return renames.length > 0 ? renames.slice(0, MOST_RENAMES) : undefined;
}

/**
 * When every `status-paid` becomes `status-void`, that may be the bug, and a test with the new name would pass. A name
 * says how its element is in its last word, so that must stay or be a word for a part, unless a heal has judged it.
 */
export function mayBeAnotherState({ from, to }: Pick<Rename, 'from' | 'to'>, isJudged: boolean): boolean {
  const was = wordsOfName(from);
  const is = wordsOfName(to);
  const lost = without(was, is);
  const gained = without(is, was);
  if ([...lost, ...gained].some(stateOf) || lost.some((a) => gained.some((b) => areAlternatives(a, b)))) return true;
  const ending = was.at(-1) ?? '';
  return !isJudged && ending !== is.at(-1) && !BOX_WORDS.has(ending);
}
