import { HASH, WORD } from '../thresholds.js';

/** Most of a page's texts and names need no normalising, which is a large part of the work of a match. */
const ASCII = /^[ -~]*$/;
const SCRIPTS_WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** The words of a text in lower case. Accents are dropped, and each Chinese or Japanese character is a word. */
export function wordsOf(text: string): string[] {
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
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
  if (/^[a-z][a-z ]*$/i.test(text)) return text.toLowerCase().replaceAll(' ', '');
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
  if (a.charCodeAt(0) !== b.charCodeAt(0)) return false;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return (
    short.length >= WORD.stem && long.length - short.length <= WORD.ending && long.startsWith(short) && !/\d/.test(long)
  );
}

/** From 0 to 1: the weighted share of their words that two lists have in common. */
export function overlap(a: readonly string[], b: readonly string[], weigh: (word: string) => number = () => 1): number {
  const sums = { shared: 0, all: 0 };
  const add = (own: readonly string[], other: readonly string[]): void => {
    for (const word of own) {
      const weight = weigh(word);
      sums.all += weight;
      if (other.includes(word) || other.some((candidate) => isSameWord(word, candidate))) sums.shared += weight;
    }
  };
  add(a, b);
  add(b, a);
  return sums.all > 0 ? sums.shared / sums.all : 0;
}

export const sharesWord = (a: string, b: string): boolean => overlap(wordsOf(a), wordsOf(b)) > 0;

export const without = (words: readonly string[], others: readonly string[]): string[] =>
  words.filter((word) => !others.some((other) => isSameWord(word, other)));

// The vocabulary of markup: words of classes, ids and icons that stand for one thing.

const ICON_CONCEPTS: Record<string, string> = Object.fromEntries(
  Object.entries({
    close: '× ✕ ✖ ⨯ x close clear remove dismiss cross times',
    previous: '‹ ❮ ← < prev previous',
    next: '› ❯ → > next',
    menu: '☰ ≡ menu hamburger burger',
    search: '🔍 search magnifier',
  }).flatMap(([concept, words]) => words.split(' ').map((word) => [word, concept])),
);

const STATES = (
  'active/current/selected checked open/opened/expanded/show/shown closed/collapsed done/complete/completed/finished ' +
  'disabled enabled error/danger/failed/failure/invalid success/succeeded/ok/valid warning/warn info loading/busy/pending ' +
  'highlighted/highlight focused pressed empty read unread online offline paid unpaid sorted asc/ascending desc/descending ' +
  'inactive locked unlocked hidden visible saved dirty approved rejected ready/hydrated/mounted/loaded/initialized'
)
  .split(' ')
  .map((group) => group.split('/'));

/** One word for the several by which a wordless control is known: a cross is `close`, `clear` or `remove`. */
export const conceptOf = (word: string): string =>
  (Object.hasOwn(ICON_CONCEPTS, word) ? ICON_CONCEPTS[word] : word) ?? word;

/** The state that a word of a class or an attribute stands for, if it stands for one. */
export const stateOf = (word: string): string | undefined => STATES.find((group) => group.includes(word))?.[0];

/** States that a message's own words tell as well. A tab or a row says the same whether it is active or not. */
export const TONES: readonly string[] = ['success', 'error', 'warning', 'info', 'loading', 'empty', 'saved'];

/** Words for what a piece of a page is, rather than how it is. A release swaps them freely. */
export const PART_WORDS: ReadonlySet<string> = new Set(
  (
    'alert amount area badge banner bar block body box btn button canvas caption card cell chart chip container ' +
    'content cost count date description dialog el entry feedback field form frame graph group header heading hint ' +
    'icon image img indicator info inner input item label line link loader logo main menu message modal msg name note ' +
    'notice number panel photo picture pill popup price result root row section spinner status sum summary svg tag ' +
    'text tile title toast total value view widget wrap wrapper'
  ).split(' '),
);

/** The same for containers. `grid` for `table` renames a wrapper, though on the element itself it may be another view. */
export const BOX_WORDS: ReadonlySet<string> = new Set([
  ...PART_WORDS,
  ...'action control dropdown footer grid layout list nav page pane popover table toolbar'.split(' '),
]);

const FRAMEWORK =
  /^[:«_]r[\da-z]*[:»_]|:r[\da-z]+:|^(css|sc|jss|jsx|svelte|emotion|ng-tns)-|^(ember|ext-gen|yui_|jss|rc[-_]\w+[-_])\d|autogen/i;

/** Whether a run of letters and digits looks like a hash rather than a word, such as `a81x` or `bdVaJa`. */
function isHash(piece: string): boolean {
  if (/\d{4}/.test(piece)) return true;
  const turns = (piece.match(/\d+|[a-z]+|[A-Z][a-z]{2,}|[A-Z]+/g) ?? []).length;
  if (/\d/.test(piece))
    return piece.length >= HASH.length && turns >= HASH.turns && !/^(s2id|i18n|a11y|l10n)$/.test(piece);
  return piece.length >= HASH.lengthInLetters && turns >= HASH.turnsInLetters && turns > piece.length / 2;
}

/** An id, class or value that a build or a framework made up, and will make up again. */
export function isGenerated(name: string): boolean {
  if (/^\d{4}-\d\d-\d\d$/.test(name)) return false;
  return FRAMEWORK.test(name) || name.split(/[^a-z\d]+/i).some(isHash);
}

/** A name that counts its elements, such as `field-3`, moves on to the next when one is removed. */
export const isCounted = (name: string): boolean => /\d$|[-_]\d+[-_]/.test(name);

export const isStable = (name: string): boolean => !isGenerated(name) && !isCounted(name);

/** The words of an id or class, without its hashes. */
export function lastingWords(name: string): string[] {
  if (FRAMEWORK.test(name)) return [];
  if (/^[a-z_ -]*$/.test(name)) return name.match(/[a-z]+/g) ?? [];
  return name.split(/[^\p{L}\d]+/u).flatMap((piece) => (isHash(piece) ? [] : wordsOfName(piece)));
}
