import type { Situation } from '../engine/detector.js';
import { matchOnPage } from '../locate/match-on-page.js';
import type { Candidate } from '../match/candidate.js';

export const REVEAL_MS = 600; // A menu's opening animation, or the usual delay before a hover counts.

/** Whether a step's element shows now, under its own locator or another. */
export async function hasAppeared(situation: Situation): Promise<boolean> {
  const { step, driver, selector, record } = situation;
  if (step.isDone()) return true;
  const look = await driver.look(selector);
  if (look?.count) return look.visible;
  return isThere(situation, (await matchOnPage(situation, selector, record))?.candidates ?? []);
}

/** `repair` goes on to try a proposal, if it is the same words in a new place. */
export const isThere = ({ test }: Situation, [best]: Candidate[]): boolean =>
  best?.answer === 'heal' || (test.trial !== undefined && best?.answer === 'propose' && best.hasSameName);
