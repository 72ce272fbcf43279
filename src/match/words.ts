const SCRIPTS_WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** The words of a text in lower case. Accents are dropped, and each Chinese or Japanese character is a word. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize('NFC');
  return (
    plain
      .replace(SCRIPTS_WITHOUT_SPACES, ' $& ')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\d+/gu) ?? []
  );
}

/** The words of an id or class: `firstName`, `first_name` and `first-name` have the same ones. */
export const wordsOfName = (name: string): string[] =>
  wordsOf(name.replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4'));

/** A text without case, spacing and punctuation. One that is all symbols, such as "+", keeps them. */
export function squash(text: string): string {
  const numbersKept = text.replace(/(?<=\d)[.,:](?=\d)/g, 'ǀ').replace(/(?<![\p{L}\d])[-−](?=\W?\d)/gu, 'ǁ');
  // Neither is "$20" "€20".
  const words = wordsOf(numbersKept).join('');
  return (words && words + (text.match(/\p{Sc}/gu) ?? []).join('')) || text.replace(/\s/g, '');
}

export const sameText = (a: string, b: string): boolean => a !== '' && (a === b || squash(a) === squash(b));

export const numbersOf = (text: string): string => (text.match(/\d+/g) ?? []).join();

/** The same word, or one that only adds an ending to it. */
export function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length >= 4 && long.length - short.length <= 4 && long.startsWith(short) && !/\d/.test(long);
}

/** From 0 to 1: the weighted share of their words that two lists have in common. */
export function overlap(a: readonly string[], b: readonly string[], weigh: (word: string) => number = () => 1): number {
  let shared = 0;
  let all = 0;
  for (const [own, other] of [[a, b] as const, [b, a] as const]) {
    for (const word of own) {
      const weight = weigh(word);
      all += weight;
      if (other.some((candidate) => isSameWord(word, candidate))) shared += weight;
    }
  }
  return all > 0 ? shared / all : 0;
}

export const sharesWord = (a: string, b: string): boolean => overlap(wordsOf(a), wordsOf(b)) > 0;

export const without = (words: readonly string[], others: readonly string[]): string[] =>
  words.filter((word) => !others.some((other) => isSameWord(word, other)));
