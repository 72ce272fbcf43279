import { AsyncLocalStorage } from 'node:async_hooks';
import type { RecordKey } from '../../events/memory-entry.js';
import type { CallStack } from '../call-site.js';

/** A wait for a condition of the test's own, as the searches in that condition see it. */
export interface Polling {
  stack: CallStack;
  /** By selector. */
  keys: Map<string, RecordKey>;
  /** The wait has timed out, which shows that what it searched for in vain was wanted. */
  isLastTry: boolean;
  /** These two are about the latest poll. */
  cameUpEmpty: boolean;
  hasHealed: boolean;
}

export const polls: AsyncLocalStorage<Polling> = new AsyncLocalStorage();
