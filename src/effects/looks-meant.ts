// The terms of `repair --expected`. Whatever fails them needs a person's yes.
import { compareTexts, gistOfText } from '../match/text/compare-texts.js';
import { isNegative } from '../match/text/meaning.js';
import { hasWords, numbersOf, stateOf, without, wordsOfName } from '../match/text/words.js';
import type { Replacement } from '../portable/replacements.js';
import type { Swap } from './comparison.js';
import { HIDDEN } from './effect.js';
import { isAlarming } from './says-the-same.js';

export interface Circumstances {
  /** The app's history shows this very replacement. */
  isInHistory: boolean;
  /** The text was a complaint about an entry on the green run, and still is. */
  isComplaint?: boolean;
  /** The new address shows the headings that the old one did. */
  isSamePage?: boolean;
  /** The words of the id, test id and classes of the element that has the text. */
  markup?: string[];
}

/** Whether a changed text, address or request may be written into a test. Typed values must be hidden in both. */
export function looksMeant(swap: Swap, { isInHistory, isComplaint, isSamePage, markup = [] }: Circumstances): boolean {
  const { of } = swap;
  const [before, now] = of === 'text' ? [swap.before, swap.now] : (namesIn(swap).map(asWords) as Replacement);
  const dataOf = (text: string): string => `${numbersOf(text)} ${text.split(HIDDEN).length}`;
  if (!hasWords(now) || dataOf(before) !== dataOf(now)) return false;
  if (of === 'request' && methodOf(swap.before) !== methodOf(swap.now)) return false;

  const old = gistOfText(before);
  const fresh = gistOfText(now);
  const lost = without(old, fresh);
  const gained = without(fresh, old);
  // "Invalid date" and "Enter a valid date" are one complaint.
  const mayTurn = isInHistory && isComplaint === true;
  const compared = compareTexts(before, now);
  const conflict = compared.answer === 'conflict' ? compared.key : undefined;
  // Capitals may be a person's name, but not with a word that the developers have named the element by.
  const isTitle = conflict === 'other-name' && lost.length === 0 && without(gained, markup).length === 0;
  if (conflict && !isTitle && !(mayTurn && /^(opposite|negated)$/.test(conflict))) return false;
  if (!mayTurn && (isNegative(before) !== isNegative(now) || isAlarming(before) !== isAlarming(now))) return false;

  const isSwapped = lost.length > 0 && gained.length > 0;
  if (isInHistory) return mayTurn || !isSwapped || ![...lost, ...gained].every(tellsState);
  if (gained.some((word) => stateOf(word) || (isSwapped && tellsState(word)))) return false;
  if (of === 'address' && lost.length > 0 && !isSamePage) return false;
  // An app's requests share most of their words. Any one, or a new last one, may make it another request.
  if (of === 'request' && (lost.length > 0 || fresh.at(-1) !== old.at(-1))) return false;
  return 2 * lost.length < old.length;
}

/** What a source file would call the two: a request by its operation if both have one, and otherwise by its path. */
export function namesIn({ of, before, now }: Swap): Replacement {
  if (of !== 'request') return [before, now];
  const [, oldPath = '', oldOperation] = before.split(' ');
  const [, path = '', operation] = now.split(' ');
  return oldOperation && operation ? [oldOperation.slice(1, -1), operation.slice(1, -1)] : [oldPath, path];
}

const methodOf = (line: string): string | undefined => line.split(' ')[0];

/** A version is no number that users see, and a single letter no word. */
const asWords = (name: string): string => wordsOfName(name.replace(/\b(v\d+|[a-z])\b/g, '')).join(' ');

const tellsState = (word: string): boolean => stateOf(word) !== undefined || /^.{2,}(ed|ing)$/.test(word);
