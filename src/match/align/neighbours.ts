import { contains, firstFrom, type Part } from './parts.js';
import { PIN, type Pin } from './pins.js';

const NEIGHBOURS = 4; // Pins on each side of an element that count.

export type Side = 'old' | 'now';

/** The pins in the reading order of each page, which tells what stands beside a part. */
export class Neighbours {
  private readonly pins: Record<Side, Pin[]>;

  constructor(
    pins: Pin[],
    private readonly parts: Record<Side, Part[]>,
  ) {
    // A part with several pins is one neighbour, and is known by the surest.
    const surest = [...new Map(pins.toSorted((a, b) => a.weight - b.weight).map((pin) => [pin.old, pin])).values()];
    const inOrder = (side: Side): Pin[] => surest.toSorted((a, b) => a[side].index - b[side].index);
    this.pins = { old: inOrder('old'), now: inOrder('now') };
  }

  /** From 0 to 1: how far the same pins come just before and after the two. */
  agreement(old: Part, now: Part): number | undefined {
    const [was, is] = this.beside(old, now);
    // Each pin counts half as much as the one that is a step nearer.
    const weigh = (runs: Pin[][], others = runs): number =>
      runs
        .flatMap((pins, run) => pins.map((pin, at) => [at, others[run]?.indexOf(pin) ?? -1] as const))
        .reduce((sum, [at, other]) => sum + (other < 0 ? 0 : 2 ** -Math.max(at, other)), 0);
    const all = weigh(was) + weigh(is);
    return all === 0 ? undefined : (2 * weigh(was, is)) / all;
  }

  /** A field has no text to be pinned by. It is known by being the only one between the same two pins. */
  isLoneField(old: Part, now: Part): boolean {
    if (!isField(old) || !isField(now)) return false;
    const [[before, after] = [], is = []] = this.beside(old, now).map((runs) => runs.map(([nearest]) => nearest));
    const isAlone = (side: Side): boolean =>
      this.parts[side].slice((before?.[side].index ?? 0) + 1, after?.[side].index).filter(isField).length === 1;
    return Boolean(before ?? after) && before === is[0] && after === is[1] && isAlone('old') && isAlone('now');
  }

  /** Words or an id, unique on both pages. A class or an attribute's value may have passed to a neighbour. */
  shareSurePin(old: Part, now: Part): boolean {
    return this.pins.old.some((pin) => pin.weight >= PIN.words && contains(old, pin.old) && contains(now, pin.now));
  }

  /** For each of the two, the pins before it and those after it, nearest first. What either holds is no neighbour. */
  private beside(old: Part, now: Part): [Pin[][], Pin[][]] {
    const isOutside = (pin: Pin): boolean => !contains(old, pin.old) && !contains(now, pin.now);
    const around = (side: Side, part: Part): Pin[][] => {
      const pins = this.pins[side];
      const [start = 0, end = 0] = [part.index, part.end + 1].map((index) =>
        firstFrom(pins, index, (pin) => pin[side]),
      );
      const reach = 2 * NEIGHBOURS;
      return [pins.slice(Math.max(0, start - reach), start).reverse(), pins.slice(end, end + reach)].map((run) =>
        run.filter(isOutside).slice(0, NEIGHBOURS),
      );
    };
    return [around('old', old), around('now', now)];
  }
}

const isField = ({ names }: Part): boolean => names.some((name) => /^(input|textarea|select)$/.test(name));
