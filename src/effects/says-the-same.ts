import { brokenText } from '../match/text/broken-text.js';
import { gistOfText } from '../match/text/compare-texts.js';
import { ERROR_WORDS } from '../match/text/error-words.js';
import { conflictBetween } from '../match/text/meaning.js';
import { without } from '../match/text/words.js';
import { HIDDEN } from './effect.js';

const LEAST_KEPT = 0.6; // Of the shorter text's words: both of two, and two of three.

/** Whether a text reports a failure, or is one that no author wrote. */
export const isAlarming = (text: string): boolean => ERROR_WORDS.test(text) || brokenText('', text, true) !== undefined;

/** Whether a dialog, heading or notice has its recorded words, or is lightly reworded. Numbers are data. */
export function saysTheSame(before: string, now: string): boolean {
  const plain = (text: string): string => text.replace(/[\d#]+/g, ' ').replaceAll(HIDDEN, ' ');
  const was = plain(before);
  const is = plain(now);
  const old = gistOfText(was);
  const current = gistOfText(is);
  const kept = old.length - without(old, current).length;
  const isAllHidden = old.length === 0;
  if (!isAllHidden && (kept === 0 || kept < LEAST_KEPT * Math.min(old.length, current.length))) return false;
  // What stands in place of a hidden value may be any words, so only those that were lost can conflict.
  const mayHaveGrown = before.includes(HIDDEN) && kept === old.length;
  return (mayHaveGrown || !conflictBetween(was, is)) && (isAlarming(was) || !isAlarming(now));
}
