/** No word that a person writes is this long and this irregular. */
const TOKEN = { shortest: 15, longRun: 20, changesInGroups: 3, lettersPerChange: 5 };

const KNOWN =
  /\beyJ[\w-]{6,}\.[\w.-]+|\b(?:[spr]k|gh[opsur]|xox[abp]|glpat)[-_][\w*-]{12,}|(?<=\bBearer )(?=[\w.~+/-]*\d)[\w.~+/-]{8,}=*/;
const CANDIDATES = new RegExp(`(${KNOWN.source})|[\\w+-]{20,}=*`, 'g');
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Whether no person would write this word: it keeps changing between digits, small letters and capitals. */
export function looksRandom(word: string): boolean {
  const changes = word.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  const humps = word.match(/[a-z](?=[A-Z])/g)?.length ?? 0;
  const isInGroups = /^[a-z\d]{4,8}([_-][a-z\d]{4,8}){2,}$/i.test(word) && changes >= TOKEN.changesInGroups;
  return isInGroups || (changes >= 2 && changes + humps >= word.length / TOKEN.lettersPerChange);
}

/** Where a text holds what is shaped like a key or a token. A UUID is taken for the id of an item. */
export function findTokens(text: string): { start: number; end: number }[] {
  if (text.length < TOKEN.shortest) return [];
  return [...text.matchAll(CANDIDATES)]
    .filter(([word, known]) => known || (!UUID.test(word) && (looksRandom(word) || hasLongRun(word))))
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

const hasLongRun = (word: string): boolean =>
  word.split(/[_-]/).some((run) => run.length >= TOKEN.longRun && /\d\D+\d|\d{20}/.test(run));

/**
 * An attribute that may hold a secret, or may only say which item an element is, as `data-session="1041"` and
 * `data-author` do. The matcher reads it, but it is never stored as it is, sent, or made into a selector.
 */
export const PRIVATE_ATTRIBUTE = /auth|session/i;

/** The attributes that hold test ids by a widespread custom. */
export const USUAL_TEST_ID = /^data-(test|qa|cy|e2e|automation|pw)(-?id|-subj|-selector)?$/;
