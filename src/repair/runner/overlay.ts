/** Names the file that holds the `Overlay` of a run. */
export const OVERLAY_VARIABLE = 'PLAYWRIGHT_HEAL_OVERLAY';

/**
 * The files that a runner's processes read in place of the user's, by the real path of the latter. A process that
 * reads a `copy` creates the file `mark`.
 */
export type Overlay = Record<string, { copy: string; mark: string }>;
