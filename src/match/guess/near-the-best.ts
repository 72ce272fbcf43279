import { GUESS } from '../thresholds.js';

/** The most promising guess and those that come near it, best first. */
export function nearTheBest<Guess extends { promise: number }>(guesses: Guess[]): Guess[] {
  const ranked = guesses.toSorted((a, b) => b.promise - a.promise);
  return ranked.filter(({ promise }) => promise >= GUESS.ofTheBest * (ranked[0]?.promise ?? 0));
}
