import { perObject } from '../../portable/memo.js';
import { distinct, lastingWords, overlap } from '../text/words.js';
import { lineOf, type Part } from './parts.js';
import type { Pin } from './pins.js';

const PAIRING = {
  levels: 16, // Ancestors that a pin speaks for. Further up, nearer pins have decided.
  share: 0.5, // Two parts that share less of their pins are two containers.
  look: 0.3, // Markup and size only order the parts that hold the same pins.
  size: 0.2,
};

/** Pairs the parts that hold mostly the same pins. Each part is used once, and the surest pairs come first. */
export function pairByPins(pins: Pin[]): Map<Part, Part> {
  const held = new Map<Part, number>();
  const shared = new Map<Part, Map<Part, number>>();
  const add = (sums: Map<Part, number>, part: Part, weight: number): void =>
    void sums.set(part, (sums.get(part) ?? 0) + weight);
  for (const { old, now, weight } of pins) {
    const [was = [], is = []] = [old, now].map((part) => lineOf(part).slice(0, PAIRING.levels));
    for (const part of [...was, ...is]) add(held, part, weight);
    for (const part of was) {
      const sums = shared.get(part) ?? new Map<Part, number>();
      shared.set(part, sums);
      for (const other of is) add(sums, other, weight);
    }
  }
  const offers = [...shared].flatMap(([old, sums]) =>
    [...sums].flatMap(([now, weight]) => {
      const share = (2 * weight) / ((held.get(old) ?? 0) + (held.get(now) ?? 0));
      if (share < PAIRING.share) return [];
      return [{ old, now, score: share + PAIRING.look * likeness(old, now) + PAIRING.size * sizeRatio(old, now) }];
    }),
  );
  const paired = new Map<Part, Part>();
  const taken = new Set<Part>();
  for (const { old, now } of offers.sort((a, b) => b.score - a.score)) {
    if (paired.has(old) || taken.has(now)) continue;
    paired.set(old, now);
    taken.add(now);
  }
  return paired;
}

/** Pairs what is left between settled neighbours, where as many parts stand there as before. */
export function pairByPlace(oldParts: Part[], settled: ReadonlyMap<Part, Part>): Map<Part, Part> {
  const placed = new Map<Part, Part>();
  const origins = new Map(Array.from(settled, ([old, now]) => [now, old]));
  for (const old of oldParts) {
    const now = settled.get(old) ?? placed.get(old);
    if (!now) continue;
    const gaps = gapsAmong(now.children, (child) => origins.get(child));
    for (const [between, was] of gapsAmong(old.children, (child) => (settled.has(child) ? child : undefined))) {
      const is = gaps.get(between) ?? [];
      if (is.length === was.length) for (const [at, part] of was.entries()) placed.set(part, is[at] as Part);
    }
  }
  return placed;
}

/** The runs of unsettled siblings, by the old parts on either side of them. */
function gapsAmong(siblings: Part[], originOf: (part: Part) => Part | undefined): Map<string, Part[]> {
  const gaps = new Map<string, Part[]>();
  let before: Part | undefined;
  let run: Part[] = [];
  for (const sibling of [...siblings, undefined]) {
    const origin = sibling && originOf(sibling);
    if (sibling && !origin) run.push(sibling);
    else {
      if (run.length > 0) gaps.set(`${before?.index}-${origin?.index}`, run);
      before = origin;
      run = [];
    }
  }
  return gaps;
}

const wordsOf = perObject(({ names, words }: Part) => distinct([...names.map(lastingWords), words]));

const likeness = (old: Part, now: Part): number => overlap(wordsOf(old), wordsOf(now));

function sizeRatio(old: Part, now: Part): number {
  const a = old.end - old.index + 1;
  const b = now.end - now.index + 1;
  return Math.min(a, b) / Math.max(a, b);
}
