import { wordsOfName } from './words.js';

const FRAMEWORK =
  /^[:«_]r[\da-z]*[:»_]|:r[\da-z]+:|^(css|sc|jss|jsx|svelte|emotion|ng-tns)-|^(ember|ext-gen|yui_|jss|rc[-_]\w+[-_])\d|autogen/i;

/** Whether a run of letters and digits looks like a hash rather than a word, such as `a81x` or `bdVaJa`. */
function isHash(piece: string): boolean {
  if (/\d{4}/.test(piece)) return true;
  const turns = (piece.match(/\d+|[a-z]+|[A-Z][a-z]{2,}|[A-Z]+/g) ?? []).length;
  if (/\d/.test(piece)) return piece.length >= 4 && turns >= 3 && !/^(s2id|i18n|a11y|l10n)$/.test(piece);
  return piece.length >= 5 && turns >= 4 && turns > piece.length / 2;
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
  return name.split(/[^\p{L}\d]+/u).flatMap((piece) => (isHash(piece) ? [] : wordsOfName(piece)));
}
