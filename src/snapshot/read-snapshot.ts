import type { WholePage } from './facts.js';
import type { Snapshot } from './snapshot.js';

/** Works out the facts of every element in a snapshot. */
export const readSnapshot = (snapshot: Snapshot): WholePage => snapshot;
