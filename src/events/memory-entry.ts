import type { Decision } from './decision.js';

/** Which step a record belongs to. */
export interface RecordKey {
  project: string;
  selector: string;
  /** The shape of the page's address. */
  page: string;
  /** A hash of the test's file and titles. */
  test: string;
  /** How many earlier steps of the test used this selector on this page. */
  use: number;
}

/** What a locator found on a green run. */
export interface RecordEntry extends RecordKey {
  /** The selector without its quoted arguments, for steps whose arguments are new in each run. */
  shape: string;
  /** The fingerprint, under the name that stored files give it. It is enough to confirm that nothing changed. */
  print: string;
  /** The element, its context and its look-alikes, as JSON. Only the engine knows what is inside. */
  body: string;
  /** The digest of its page's skeleton. A record of format 1 has none. */
  skeleton?: string;
}

/** The structure of one state of a page, as JSON. All the records that saw it share it. */
export interface SkeletonEntry {
  digest: string;
  body: string;
}

/** What the app did after each action of one test, on its green runs. */
export interface BaselineEntry extends Pick<RecordKey, 'project' | 'test'> {
  /** As JSON. Only the engine knows what is inside. */
  body: string;
}

/** A heal whose test passed. A later run checks it against the page before it relies on it. */
export interface RememberedHeal {
  project: string;
  selector: string;
  page: string;
  by: 'rules' | 'model';
  /** The replacement and the element that it found, as JSON. Only the engine knows what is inside. */
  body: string;
}

/** What a worker may ask the memory. No method throws: a memory that cannot be read is empty. */
export interface MemoryReader {
  /** The fingerprint of exactly this step's record. Every green step asks, so it is one indexed look-up. */
  fingerprintOf(key: RecordKey): string | undefined;
  skeletonOf(digest: string): string | undefined;
  /** The selector's records: all of this test's, on any page, then a few of other tests' on this page. */
  recordsOf(key: RecordKey): StoredRecord[];
  /** This test's records whose selectors have this shape, newest first: on this page, then on a few others. */
  recordsShaped(key: RecordKey, shape: string): StoredRecord[];
  /** One of this test's records on this page, whatever its selector. */
  recordAt(key: Omit<RecordKey, 'selector' | 'use'>): StoredRecord | undefined;
  /** The body of the test's baseline. A memory of format 1 or 2 has none. */
  baselineOf(key: Omit<BaselineEntry, 'body'>): string | undefined;
  healOf(key: Pick<RecordKey, 'project' | 'selector' | 'page'>): RememberedHeal | undefined;
  /** What the team has decided, or `undefined` if that cannot be read. */
  decisions(): Decision[] | undefined;
  /** The share of its tries in which a remedy worked, or `undefined` if it has had too few. */
  successRateOf(remedy: string): number | undefined;
}

export interface StoredRecord extends RecordEntry {
  /** Higher for a record that was written later. */
  order: number;
  /** The commit of the last green run that used it. */
  commit: string | undefined;
}
