// The engine's times, in milliseconds, and its cut-offs.

export const LAST_MOMENT_MS = 150; // Long enough to stop the test's clock, and for the driver to log a wait.
export const CHECK_MS = 50; // Between two looks at something that we wait for.
export const LOOK_MS = 2000; // A look that takes longer has met a blocked page, and the step must not wait for it.
export const SHORTEST_RETRY_MS = 100; // Enough for one look, when a required timeout has nearly run out.
/** A step that had to wait on the green run gets this much longer, as on a loaded machine, before an early heal. */
export const SLOW_STEP = { from: 100, times: 3, plus: 500 };
export const SHORTEST_VALUE = 3; // A shorter typed value is no secret, and would be found everywhere.
