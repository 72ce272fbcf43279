import type { Settings } from '../config/schema.js';
import type { RecordKey } from '../events/memory-entry.js';
import type { Policy } from '../match/question.js';
import type { Advisor } from './advisor.js';
import type { AppBreaker } from './app-breaker.js';
import type { Entries } from './entries.js';
import type { KnownHeals } from './known-heals.js';
import type { Recall } from './recall.js';
import type { Records } from './records.js';
import type { TypedValues } from './typed-values.js';

/** What the steps of one test share. */
export interface TestContext {
  settings: Settings;
  policy: Policy;
  recall: Recall;
  records: Records;
  heals: KnownHeals;
  typed: TypedValues;
  entries: Entries;
  breaker: AppBreaker;
  clock: TestClock;
  /** Someone is stepping through the test. */
  isDebugged: boolean;
  /** The selectors that have found something in this test, as written. */
  seen: Set<string>;
  /** Whether the test may have one more heal. */
  mayHeal(key: RecordKey): boolean;
  mayTakePicture(): boolean;
  /** A model for one step, if one is set. */
  advisor(): Promise<Advisor | undefined>;
  /** Rule 13: says that something of ours broke. */
  degraded(part: string, error: unknown): void;
}

/** The time limit of the running test, hook or fixture. */
export interface TestClock {
  /** `Infinity` when there is no limit. */
  left(): number;
  /** Moves the limit; a negative amount takes time back. */
  extend(ms: number): void;
}
