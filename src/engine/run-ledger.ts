import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { unlessThrown } from '../portable/errors.js';

/**
 * What the workers of one run share, such as budgets and circuit breakers. Playwright replaces a worker after every
 * failed test, so this is a file. Entries are only appended, each in one write, so it needs no lock.
 */
export class RunLedger {
  /** The lines that have been read, by their topics. Every test asks, and a long run writes thousands. */
  private readonly lines = new Map<string, { unparsed: string[]; entries: unknown[] }>();
  private seen = { file: 0, bytes: 0 };

  constructor(private readonly path: string) {}

  add<Entry>(topic: string, entry: Entry): void {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      appendFileSync(this.path, `${JSON.stringify([topic, entry])}\n`);
    } catch {
      // Without the file the run's limits are lost, but each step's own still hold.
    }
  }

  /** True for the first caller of a run with this key, whichever worker it is in. */
  claim(key: string): boolean {
    const first = (): string | undefined => this.read<[string, string]>('claim').find(([of]) => of === key)?.[1];
    if (first()) return false;
    const id = randomUUID();
    this.add('claim', [key, id]);
    // A ledger that cannot be written has no claims, and must not silence everyone.
    return (first() ?? id) === id;
  }

  /** The topic's entries from all workers, oldest first. */
  read<Entry>(topic: string): Entry[] {
    unlessThrown(() => this.catchUp());
    const { unparsed = [], entries = [] } = this.lines.get(JSON.stringify(topic)) ?? {};
    for (const line of unparsed.splice(0)) unlessThrown(() => entries.push(JSON.parse(line)[1]));
    return [...entries] as Entry[];
  }

  private catchUp(): void {
    const { size = 0, ino = 0 } = statSync(this.path, { throwIfNoEntry: false }) ?? {};
    if (ino !== this.seen.file || size < this.seen.bytes) {
      this.lines.clear();
      this.seen = { file: ino, bytes: 0 };
    }
    if (size === this.seen.bytes) return;
    const added = Buffer.alloc(size - this.seen.bytes);
    const file = openSync(this.path, 'r');
    try {
      readSync(file, added, { position: this.seen.bytes });
    } finally {
      closeSync(file);
    }
    const whole = added.lastIndexOf('\n') + 1;
    this.seen.bytes += whole;
    for (const line of added.toString('utf8', 0, whole).split('\n')) {
      const [, topic = ''] = /^\[("(?:[^"\\]|\\.)*"),/.exec(line) ?? [];
      const known = this.lines.get(topic) ?? { unparsed: [], entries: [] };
      this.lines.set(topic, known);
      known.unparsed.push(line);
    }
  }
}
