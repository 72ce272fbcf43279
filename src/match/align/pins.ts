import { conceptsIn, isStable } from '../text/words.js';
import { contains, firstFrom, lineOf, type Part, type Parts } from './parts.js';

/** How surely something that is unique on both pages marks one element. A class may be a state that has moved on. */
export const PIN = { words: 1, id: 1, key: 0.7, class: 0.3, wordOfClass: 0.1, local: 0.5 };

/** Something that one part alone had, and that one part alone has now. */
export interface Pin {
  old: Part;
  now: Part;
  weight: number;
}

/** Where each text, key and name stands on both pages. */
export type Occurrences = { weight: number; old: Part[]; now: Part[] }[];

type Sort = 'words' | 'key' | 'name' | 'wordOfClass';

export function occurrencesIn(old: Parts, now: Parts): Occurrences {
  // By sort, since joining a sign to each mark of a large page takes longer than all the rest.
  const found: Record<Sort, Map<string, Occurrences[number]>> = {
    words: new Map(),
    key: new Map(),
    name: new Map(),
    wordOfClass: new Map(),
  };
  const occurrences: Occurrences = [];
  const note = (side: 'old' | 'now', part: Part, sort: Sort, mark: string): void => {
    let occurrence = found[sort].get(mark);
    if (!occurrence && side === 'old') {
      occurrence = { weight: sort === 'name' ? weightOfName(mark) : PIN[sort], old: [], now: [] };
      found[sort].set(mark, occurrence);
      occurrences.push(occurrence);
    }
    const parts = occurrence?.[side];
    const last = parts?.at(-1);
    // A button and its caption both say "Save", and that is one place.
    if (!last || !contains(last, part)) parts?.push(part);
  };
  for (const [side, { all }] of [['old', old] as const, ['now', now] as const]) {
    for (const part of all) {
      for (const word of part.words) note(side, part, 'words', word);
      for (const key of part.keys) note(side, part, 'key', key);
      for (const name of part.names) note(side, part, 'name', name);
      for (const name of part.names)
        if (name.startsWith('.')) for (const word of conceptsIn(name)) note(side, part, 'wordOfClass', word);
    }
  }
  return occurrences.filter(({ weight, now }) => weight > 0 && now.length > 0);
}

function weightOfName(name: string): number {
  if (name.startsWith('.')) return PIN.class;
  return /^[#@]/.test(name) && isStable(name.slice(1)) ? PIN.id : 0;
}

/** Pins what is unique on both pages, or within a container whose counterpart is known. */
export function findPins(occurrences: Occurrences, paired: ReadonlyMap<Part, Part>): Pin[] {
  return occurrences.flatMap(({ weight, old, now }) => {
    if (old.length === 1 && now.length === 1) return [{ old: old[0] as Part, now: now[0] as Part, weight }];
    return old.flatMap((part) => {
      const container = lineOf(part).find((step) => step !== part && paired.has(step));
      const counterpart = container && onlyOneIn(old, container) && onlyOneIn(now, paired.get(container) as Part);
      return counterpart ? [{ old: part, now: counterpart, weight: weight * PIN.local }] : [];
    });
  });
}

function onlyOneIn(parts: Part[], container: Part): Part | undefined {
  const at = firstFrom(parts, container.index, (part) => part);
  const first = parts[at];
  const second = parts[at + 1];
  return first && contains(container, first) && !(second && contains(container, second)) ? first : undefined;
}
