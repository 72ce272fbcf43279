export const OUTPUT_TAIL = 2000; // Characters of a run's output that explain why it could not start.
export const FIRST_SHARE = 0.7; // Of the time that is left. If a proof does not end in it, the rest is for fewer edits.
/** How often a test must fail before that counts against an edit. Any test of a suite may be flaky. */
export const TRIES = { ofMended: 2, ofOthers: 3 };
export const MAX_ROUNDS = 6; // Each runs the tests again, with fewer carried edits. Flaky tests could go on for long.
export const MAX_PROBES = 8; // Each is a run without one carried edit, in which a test waits for its whole timeout.
