import { GUESS } from '../thresholds.js';

/** The most promising guess and those that come near it, best first. */
export function nearTheBest<Guess extends { promise: number }>(guesses: Guess[], share = GUESS.ofTheBest): Guess[] {
  const ranked = guesses.toSorted((a, b) => b.promise - a.promise);
  return ranked.filter(({ promise }) => promise >= share * (ranked[0]?.promise ?? 0));
}
