import type { Situation } from '../engine/detector.js';
import { matchOnPage } from '../locate/match-on-page.js';
import type { Candidate } from '../match/candidate.js';
import { hasSameName } from '../match/element-record.js';
import { sharesTellingWord } from '../match/text/compare-texts.js';

export const REVEAL_MS = 600; // A menu's opening animation, or the usual delay before a hover counts.

/** Whether a step's element shows now, under its own locator or another. */
export async function hasAppeared(situation: Situation): Promise<boolean> {
  const { step, driver, selector, record } = situation;
  if (step.isDone()) return true;
  const look = await driver.look(selector);
  if (look?.count) return look.visible;
  return isThere(situation, (await matchOnPage(situation, selector, record))?.candidates ?? []);
}

/** `repair` goes on to try a proposal if it has the same words in new markup, or is likely and has kept a word. */
export function isThere({ test, record }: Situation, [best]: Candidate[]): boolean {
  if (best?.answer !== 'propose' || !test.trial) return best?.answer === 'heal';
  const [target] = record?.targets ?? [];
  const { elements, wording, confidence } = best;
  if (best.hasSameName || (target?.kind === 'content' && hasSameName(target, elements[0]))) return true;
  return confidence >= 0.5 && sharesTellingWord(wording.before, wording.now);
}
