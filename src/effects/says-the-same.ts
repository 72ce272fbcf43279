import { brokenText } from '../match/text/broken-text.js';
import { gistOfText } from '../match/text/compare-texts.js';
import { ERROR_WORDS } from '../match/text/error-words.js';
import { conflictBetween } from '../match/text/meaning.js';
import { without } from '../match/text/words.js';
import { HIDDEN, withoutData } from './effect.js';

const LEAST_KEPT = 0.6; // Of the shorter text's words: both of two, and two of three.

/** Whether a text reports a failure, or is one that no author wrote. */
export const isAlarming = (text: string): boolean => ERROR_WORDS.test(text) || brokenText('', text, true) !== undefined;

/** By these a question warns of what would follow, and a form asks for an entry. */
const WARNS = /\b(cannot|can.t|no longer|warning|unsaved|required)\b/gi;

/** The same, without what a page also says while all is well. */
export const reportsFailure = (text: string): boolean => isAlarming(text.replace(WARNS, ''));

const plain = (text: string): string => withoutData(text).replaceAll('#', ' ').replaceAll(HIDDEN, ' ');

function countWords(before: string, now: string): { old: number; current: number; kept: number } {
  const old = gistOfText(plain(before));
  const current = gistOfText(plain(now));
  return { old: old.length, current: current.length, kept: old.length - without(old, current).length };
}

export function keepsMostOf(before: string, now: string): boolean {
  const { old, kept } = countWords(before, now);
  return kept >= LEAST_KEPT * old;
}

/** Whether a dialog, heading or notice has its recorded words, or is lightly reworded. */
export function saysTheSame(before: string, now: string): boolean {
  const was = plain(before);
  const is = plain(now);
  if (was === is) return true;
  const { old, current, kept } = countWords(before, now);
  if (old > 0 && (kept === 0 || kept < LEAST_KEPT * Math.min(old, current))) return false;
  // What stands in place of a hidden value may be any words, so only those that were lost can conflict.
  const mayHaveGrown = before.includes(HIDDEN) && kept === old;
  return (mayHaveGrown || !conflictBetween(was, is)) && (isAlarming(was) || !isAlarming(now));
}
