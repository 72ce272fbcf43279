import type { WholePage } from './facts.js';

export type Snapshot = WholePage;

/** What a driver gives in place of a snapshot that would be too large to read. */
export interface TooLarge {
  tooMany: number;
}
