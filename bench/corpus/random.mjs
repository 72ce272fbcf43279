import { createHash } from 'node:crypto';

/** Chance that depends only on `seed`, so that every run and every `--only` builds the same cases. */
export function random(seed) {
  let draws = 0;
  const draw = () => createHash('sha256').update(`${seed} ${draws++}`).digest();
  const fraction = () => draw().readUInt32BE() / 2 ** 32;
  return {
    chance: (probability) => fraction() < probability,
    pick: (items) => items[Math.floor(fraction() * items.length)],
    token: () => draw().toString('hex', 0, 3),
    shuffle: (items) =>
      items
        .map((item) => ({ item, place: fraction() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
