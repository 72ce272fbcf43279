import { FILLER, SYNONYMS } from './synonyms.js';
import { wordsOf } from './words.js';

const HEAD_OF = new Map(SYNONYMS.flatMap((group) => group.map((wording) => [wording, group[0] as string] as const)));
const LONGEST_SYNONYM = Math.max(...[...HEAD_OF.keys()].map((wording) => wording.split(' ').length));

/**
 * Whether there is evidence that two wordings mean the same: they differ only in spelling, filler or known synonyms,
 * or one spells out with words of the `context` what the other left to it. Any other word is a difference.
 */
export function meansTheSame(before: string, now: string, context: string[] = [], filler = FILLER): boolean {
  const [short = [], long = []] = [before, now].map((text) => gistOf(text, filler)).sort((a, b) => a.length - b.length);
  if (short.length === 0 || signsOf(before) !== signsOf(now)) return false;
  if (short.join('') === long.join('') && !/\d/.test(short.join(''))) return true;
  const given = new Set(context.flatMap((text) => gistOf(text, filler)));
  let kept = 0;
  for (const word of long) {
    if (word === short[kept]) kept++;
    else if (!given.has(word)) return false;
  }
  // Under the heading "Delete account", "Delete" still says what happens, and "Account" does not.
  const saysEnough = short.length === long.length || short.some((word) => !given.has(word) || HEAD_OF.has(word));
  return kept === short.length && saysEnough;
}

/** The words that carry a text's meaning, in order, each in one spelling. */
export function gistOf(text: string, filler: ReadonlySet<string> = FILLER): string[] {
  const words = wordsOf(text.replace(/^\s*go to\b/i, '').replaceAll('&', ' and '));
  const gist: string[] = [];
  for (let at = 0; at < words.length; ) {
    let length = Math.min(LONGEST_SYNONYM, words.length - at);
    while (length > 1 && !HEAD_OF.has(words.slice(at, at + length).join(' '))) length--;
    const wording = words.slice(at, at + length).join(' ');
    at += length;
    // The last letter of "Plan A" is no article.
    const isFiller = filler.has(wording) && !(wording.length === 1 && at === words.length);
    if (!isFiller) gist.push(HEAD_OF.get(wording) ?? inAmericanSpelling(wording));
  }
  return gist;
}

const inAmericanSpelling = (word: string): string =>
  word
    .replace(/(?<=[a-z]{3})our(?=$|s$|ite)/, 'or')
    .replace(/(?<=[a-z]{4})is(?=e$|ation)/, 'iz')
    .replace(/(?<=[a-z]{3})ogue$/, 'og');

/** Signs that are read out, though they are no letters: "$20" is not "€20", nor "C++" "C#". */
const signsOf = (text: string): string => (text.match(/[\p{Sc}%]|(?<=\p{L})[+#]+|[-−](?=\d)/gu) ?? []).join();
