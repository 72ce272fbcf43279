import { perText } from '../../portable/memo.js';

export const SHORTEST_STEM = 4; // A shorter one starts too many words.
const LONGEST_ENDING = 4; // A longer one makes another word.
/** A word that a person chose changes case, or between letters and digits, less often than a hash does. */
const HASH = { length: 4, turns: 3, lengthInLetters: 5, turnsInLetters: 4 };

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
  wordsOf(/^[a-z\d_ -]*$/.test(name) ? name : name.replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4'));

/** A symbol, or the minus of a number. */
export const SIGN = /[\p{S}%]|(?<=\p{L})#|(?<![\p{L}\d])-(?=\p{Sc}?\d)/gu;

/** A text without its case, spacing and punctuation. Signs stay, and so does a text that is all punctuation. */
export const squash: (text: string) => string = perText((text) => {
  if (/^[a-z][a-z ]*$/i.test(text)) return text.toLowerCase().replaceAll(' ', '');
  const words = wordsOf(text.replace(/(?<=\d)[.,:](?=\d)/g, 'ǀ')).join('');
  return words ? words + (text.match(SIGN) ?? []).join('') : text.replace(/\s/g, '');
});

/** Whether a text says something. A single sign or small letter is an icon. */
export const hasWords = (text: string): boolean => /[\p{L}\d]{2}|\d|\p{Lo}/u.test(text) || /^\p{Lu}$/u.test(text);

export const sameText = (a: string, b: string): boolean => a !== '' && (a === b || squash(a) === squash(b));

export const numbersOf = (text: string): string => (text.match(/\d+/g) ?? []).join();

/** The same word, or one that only adds an ending to it. */
export function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  if (a.charCodeAt(0) !== b.charCodeAt(0)) return false;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return (
    short.length >= SHORTEST_STEM &&
    long.length - short.length <= LONGEST_ENDING &&
    long.startsWith(short) &&
    !/\d/.test(long)
  );
}

/** From 0 to 1: the weighted share of their words that two lists have in common. */
export function overlap(a: readonly string[], b: readonly string[], weigh?: (word: string) => number): number {
  let shared = 0;
  let all = 0;
  for (let index = 0; index < a.length + b.length; index++) {
    const isOfA = index < a.length;
    const word = (isOfA ? a[index] : b[index - a.length]) as string;
    const weight = weigh ? weigh(word) : 1;
    all += weight;
    if (hasWord(isOfA ? b : a, word)) shared += weight;
  }
  return all > 0 ? shared / all : 0;
}

function hasWord(words: readonly string[], word: string): boolean {
  for (let index = 0; index < words.length; index++) if (isSameWord(word, words[index] as string)) return true;
  return false;
}

export const sharesWord = (a: string, b: string): boolean => overlap(wordsOf(a), wordsOf(b)) > 0;

export const without = (words: readonly string[], others: readonly string[]): string[] =>
  words.filter((word) => !hasWord(others, word));

/** The words of some lists, each once. `flatMap` would take several times as long. */
export function distinct(lists: (readonly string[])[]): string[] {
  const all = new Set<string>();
  for (const words of lists) for (const word of words) all.add(word);
  return [...all];
}

// The vocabulary of markup: words of classes, ids and icons that stand for one thing.

const ICON_CONCEPTS = new Map<string, string>(
  Object.entries({
    close: '× ✕ ✖ ✗ ✘ ⨯ x close clear remove dismiss cross times',
    previous: '‹ ❮ ← ◀ < prev previous',
    next: '› ❯ → ▶ > next',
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
const STATE_OF_WORD = new Map(STATES.flatMap((group) => group.map((word) => [word, group[0]])));

/** One word for the several by which a wordless control is known: a cross is `close`, `clear` or `remove`. */
export const conceptOf = (word: string): string => ICON_CONCEPTS.get(word) ?? word;

/** The state that a word of a class or an attribute stands for, if it stands for one. */
export const stateOf = (word: string): string | undefined => STATE_OF_WORD.get(word);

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
  if (/^[.#a-z_ -]*$/.test(name)) return name.match(/[a-z]+/g) ?? [];
  return name.split(/[^\p{L}\d]+/u).flatMap((piece) => (isHash(piece) ? [] : wordsOfName(piece)));
}

/** What those words stand for. */
export const conceptsIn: (name: string) => readonly string[] = perText((name) => lastingWords(name).map(conceptOf));

/** Each text has a word that the other lacks. */
export const swapsWord = (a: string, b: string): boolean =>
  without(wordsOf(a), wordsOf(b)).length > 0 && without(wordsOf(b), wordsOf(a)).length > 0;
