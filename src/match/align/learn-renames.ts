import { lastingWords, overlap } from '../text/words.js';
import type { Part } from './parts.js';

const AGREEMENT = 0.6; // Of the pairs that have either name, the share that must have both.

/** What has become of an id, a class, a test id or an attribute. Names have their sign in front, as in a skeleton. */
export interface LearntRename {
  to: string;
  /** The aligned pairs that had the one and have the other. */
  votes: number;
}

/**
 * A renamed name has left the whole page, and a name that is new to the page stands on the counterparts of its elements.
 * A state or a variant mostly stays in use somewhere, or gives way to one that was.
 */
export function learnRenames(
  pairs: [old: Part, now: Part][],
  before: ReadonlySet<string>,
  now: ReadonlySet<string>,
): Map<string, LearntRename> {
  const uses = new Map<string, number>();
  const votes = new Map<string, Map<string, number>>();
  const count = (counts: Map<string, number>, name: string): void => void counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const [old, counterpart] of pairs) {
    const lost = old.names.filter((name) => SIGNED.test(name) && !now.has(name));
    const gained = counterpart.names.filter((name) => SIGNED.test(name) && !before.has(name));
    for (const name of [...lost, ...gained]) count(uses, name);
    for (const from of lost) {
      const counts = votes.get(from) ?? new Map<string, number>();
      votes.set(from, counts);
      for (const to of gained) if (to[0] === from[0]) count(counts, to);
    }
  }
  const offers = [...votes].flatMap(([from, counts]) =>
    Array.from(counts, ([to, votes]) => {
      const agreement = votes / Math.max(uses.get(from) ?? 0, uses.get(to) ?? 0);
      return { from, to, votes, agreement, score: agreement + overlap(wordsIn(from), wordsIn(to)) };
    }).filter(({ agreement }) => agreement >= AGREEMENT),
  );
  const best = (side: 'from' | 'to'): Set<(typeof offers)[number]> => {
    const ranked = new Map<string, typeof offers>();
    for (const offer of offers.toSorted((a, b) => b.score - a.score))
      ranked.set(offer[side], [...(ranked.get(offer[side]) ?? []), offer].slice(0, 2));
    return new Set(
      [...ranked.values()].flatMap(([first, next]) => (first && first.score !== next?.score ? [first] : [])),
    );
  };
  const bestForNew = best('to');
  const mutual = [...best('from')].filter((offer) => bestForNew.has(offer));
  return new Map(mutual.map(({ from, to, votes }) => [from, { to, votes }]));
}

const SIGNED = /^[#.@[]/;

const wordsIn = (name: string): string[] => lastingWords(name.slice(1));
