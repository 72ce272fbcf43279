/** The name of the selector engine that confirms a recorded element within a step's own query. */
export const GUARD_ENGINE = 'playwright-heal';

/** What it throws to end a query, before anything has been done to an element. */
export const GUARD_STOPPED = 'playwright-heal stopped this query';

/**
 * `is`: each match must be the recorded element, unchanged. `has`: the page must have that. `usable`: each match must
 * be ready for an action. `soon`: one of those must have held by Playwright's first few tries.
 */
export type GuardCheck = 'is' | 'has' | 'usable' | 'soon';
