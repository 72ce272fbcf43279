import type { MemoryReader, RecordEntry, RecordKey, StoredRecord } from '../events/memory-entry.js';

/**
 * What a test does with an element that a step has handed to it. Where it does several, the first of these counts.
 * `scope` is a search within it, and `absence` is a check that it is hidden or gone, or that a list is empty.
 */
const HANDLINGS = ['click', 'keys', 'frame', 'text', 'scope', 'absence', 'presence'] as const;
export type Handling = (typeof HANDLINGS)[number];

export const weightier = (a: Handling, b: Handling): Handling => (HANDLINGS.indexOf(a) < HANDLINGS.indexOf(b) ? a : b);

const AT_END = /,"handling":"(\w+)"}$/;

const nameOf = ({ page, selector, use }: RecordKey): string => JSON.stringify([page, selector, use]);

/**
 * Selenium finds an element before the test says what it is for, and what may stand in for it depends on that. So each
 * record ends with what the test did on the green run.
 */
export class Handlings {
  private readonly noted = new Map<string, { key: RecordKey; handling(): Handling }>();

  constructor(private readonly memoryReader: MemoryReader) {}

  /** `handling` is asked at the end of the test. */
  note(key: RecordKey, handling: () => Handling): void {
    this.noted.set(nameOf(key), { key, handling });
  }

  /** What the test did with this step's element on the green run. */
  recorded(key: RecordKey): Handling | undefined {
    return AT_END.exec(this.storedFor(key)?.body ?? '')?.[1] as Handling | undefined;
  }

  /** The fresh records with their handlings, and the stored ones whose handling has changed. */
  addTo(fresh: RecordEntry[]): RecordEntry[] {
    if (this.noted.size === 0) return fresh;
    const entries = new Map(fresh.map((entry) => [nameOf(entry), entry]));
    for (const [name, { key, handling }] of this.noted) {
      const known: (RecordEntry & Partial<StoredRecord>) | undefined = entries.get(name) ?? this.storedFor(key);
      const end = `,"handling":"${handling()}"}`;
      if (!known || known.body.endsWith(end)) continue;
      const { order: _, commit: __, ...entry } = known;
      entries.set(name, { ...entry, body: entry.body.replace(AT_END, '}').slice(0, -1) + end });
    }
    this.noted.clear();
    return [...entries.values()];
  }

  private storedFor(key: RecordKey): StoredRecord | undefined {
    if (!this.memoryReader.fingerprintOf(key)) return undefined;
    return this.memoryReader
      .recordsOf(key)
      .find((stored) => stored.test === key.test && nameOf(stored) === nameOf(key));
  }
}
