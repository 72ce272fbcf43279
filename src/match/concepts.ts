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
