import type { BaselineEntry, RecordEntry, RememberedHeal, SkeletonEntry } from '../events/memory-entry.js';
import { pack } from './pack.js';
import { Spool } from './spool.js';

export type LocatorKey = Pick<RecordEntry, 'project' | 'selector' | 'page'>;
export type PackedRecord = Omit<RecordEntry, 'body' | 'skeleton'> & { body: Buffer; skeleton: string | null };

const packed = (record: RecordEntry): PackedRecord => ({
  ...record,
  body: pack(record.body),
  skeleton: record.skeleton ?? null,
});

const keyOf = ({ project, selector, page }: LocatorKey): string => JSON.stringify([project, selector, page]);

/** What one run has to tell one memory file. It is written at the end, in one transaction. */
export class RunChanges {
  readonly records = new Spool<PackedRecord>();
  readonly skeletons = new Spool<{ digest: string; body: Buffer }>();
  readonly baselines = new Spool<Omit<BaselineEntry, 'body'> & { body: Buffer }>();
  /** Locators of passing tests. They repeat, since telling would take memory in proportion to the suite. */
  readonly used = new Spool<LocatorKey>();
  readonly pending: (PackedRecord & { finding: string })[] = [];
  /** By the keys that their records have. */
  readonly seenTests = new Set<string>();
  /** By the ids that their findings have. */
  readonly passedTests = new Set<string>();
  /** For each test that has passed with new records, by the key that those have: the pages on which it had steps. */
  readonly visited = new Map<string, Set<string>>();
  private readonly healsByKey = new Map<string, RememberedHeal & { finding: string }>();
  private readonly stale = new Set<string>();

  addRecord(record: RecordEntry): void {
    this.records.add(packed(record));
    this.seenTests.add(record.test);
  }

  addVisits(test: string, pages: string[]): void {
    this.visited.set(test, new Set([...(this.visited.get(test) ?? []), ...pages]));
  }

  addSkeleton({ digest, body }: SkeletonEntry): void {
    this.skeletons.add({ digest, body: pack(body) });
  }

  addBaseline(baseline: BaselineEntry): void {
    this.baselines.add({ ...baseline, body: pack(baseline.body) });
  }

  addPending(record: RecordEntry, finding: string): void {
    this.pending.push({ ...packed(record), finding });
  }

  addHeal(heal: RememberedHeal, finding: string): void {
    const earlier = this.healsByKey.get(keyOf(heal));
    // Which of two tests ends first differs between runs and shards, so it must not decide.
    if (!earlier || heal.body < earlier.body) this.healsByKey.set(keyOf(heal), { ...heal, finding });
    this.markStale(heal);
  }

  /** Some test of this run needed the locator replaced, so its heal stays even if it worked for another. */
  markStale(locator: LocatorKey): void {
    this.stale.add(keyOf(locator));
  }

  isStale(locator: LocatorKey): boolean {
    return this.stale.has(keyOf(locator));
  }

  get heals(): Iterable<RememberedHeal & { finding: string }> {
    return this.healsByKey.values();
  }

  close(): void {
    this.records.close();
    this.skeletons.close();
    this.baselines.close();
    this.used.close();
  }
}
