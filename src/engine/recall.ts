import type { RecordEntry, RecordKey, RememberedHeal } from '../events/memory-entry.js';

/** What a worker may ask the memory. No method throws: a memory that cannot be read is empty. */
export interface Recall {
  /** The fingerprint of exactly this step's record. Every green step asks, so it is one indexed look-up. */
  printOf(key: RecordKey): string | undefined;
  /** The selector's records: all of this test's, on any page, then a few of other tests' on this page. */
  recordsOf(key: RecordKey): StoredRecord[];
  /** This test's records on this page whose selectors have this shape, newest first. */
  recordsShaped(key: RecordKey, shape: string): StoredRecord[];
  healOf(key: Pick<RecordKey, 'project' | 'selector' | 'page'>): RememberedHeal | undefined;
  /** The bodies of heals of this selector that the user told us to forget. They must not be offered again. */
  forgottenHealsOf(key: Pick<RecordKey, 'project' | 'selector' | 'page'>): string[];
  /** The share of its tries in which a remedy worked, or `undefined` if it has had too few. */
  successRateOf(remedy: string): number | undefined;
}

export interface StoredRecord extends RecordEntry {
  /** Higher for a record that was written later. */
  order: number;
  /** The commit of the last green run that used it. */
  commit: string | undefined;
}
