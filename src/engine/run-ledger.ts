import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { unlessThrown } from '../portable/errors.js';

/**
 * What the workers of one run share, such as budgets and circuit breakers. Playwright replaces a worker after every
 * failed test, so this is a file. Entries are only appended, each in one write, so it needs no lock.
 */
export class RunLedger {
  constructor(private readonly path: string) {}

  add<Entry>(topic: string, entry: Entry): void {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      appendFileSync(this.path, `${JSON.stringify([topic, entry])}\n`);
    } catch {
      // Without the file each step has only its own bounds, which still hold.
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
    const start = `[${JSON.stringify(topic)},`;
    const wholeLines = unlessThrown(() => readFileSync(this.path, 'utf8').split('\n').slice(0, -1)) ?? [];
    const toEntry = (line: string): Entry[] => unlessThrown(() => [JSON.parse(line)[1] as Entry]) ?? [];
    return wholeLines.filter((line) => line.startsWith(start)).flatMap(toEntry);
  }
}
