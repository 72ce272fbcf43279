import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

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

  /** The topic's entries from all workers, oldest first. */
  read<Entry>(topic: string): Entry[] {
    try {
      const start = `[${JSON.stringify(topic)},`;
      const wholeLines = readFileSync(this.path, 'utf8').split('\n').slice(0, -1);
      return wholeLines.filter((line) => line.startsWith(start)).map((line) => JSON.parse(line)[1] as Entry);
    } catch {
      return [];
    }
  }
}
