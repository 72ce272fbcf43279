// The engine's times, in milliseconds, and its cut-offs.

export const LAST_MOMENT_MS = 150; // Long enough to stop the test's clock, and for the driver to log a wait.
export const DIAGNOSIS_MS = 19_000; // Beyond the step's budget, to explain what could not be repaired.
export const WRAP_UP_MS = 1000; // Between giving a recovery up and the end of the time that was added for it.
export const FIRST_CHECK_MS = 150; // Most steps have passed by then, and are never watched.
/** After a test's body, for an unawaited step that we have held up, and for all of them together. */
export const CATCH_UP = { stepMs: 500, allMs: 3000 };
export const CHECK_MS = 50; // Between two looks at something that we wait for.
export const LEFT_TO_DRIVER_MS = 250; // The end of a timeout, so that the error and its call log are the driver's own.
export const LOOK_MS = 2000; // A look that takes longer has met a blocked page, and the step must not wait for it.
export const DISABLED_MS = 40; // Between two looks at a disabled button, which no event announces.
export const DEBUGGED_MS = 4000; // A debugger shows only a dispatched step. Every early heal is due by then.
export const SETTLE_MS = 700; // For a page to show the effect of a remedy.
export const SHORTEST_RETRY_MS = 100; // Enough for one look, when a required timeout has nearly run out.
export const SIDE_LOCATOR_MS = 1500; // A drop zone that is not there by then may appear only during the drag.
export const RECORDING_SHARE = 0.25; // Of the test's remaining time, so that recording never times a test out.
export const REQUESTS_SHOWN = 3; // The latest failures are nearest to the step, and a diagnosis must stay short.
export const ERRORS_SHOWN = 2; // The same for errors.
export const SHORTEST_TOKEN = 3; // A shorter one is somewhere on every page.
export const QUIET_MS = 300; // A page that has not changed for this long has probably finished rendering.
/** The least wait before a match that is no clear successor, on a page that shows a new release and on any other. */
export const DOUBT_MS = { inNewRelease: 1000, otherwise: 2000 };
export const GLANCE_MS = 300; // Between two searches for a read's words, while it has waited no longer than usual.
export const LAST_LOOK_MS = 1000; // Added at most to a failed attempt of a retried step, when a heal is in sight.
export const RECHECK_MS = 1000; // The least time between two matches on a page that seems not to have changed.
/** A step that had to wait on the green run gets this much longer, as on a loaded machine, before an early heal. */
export const SLOW_STEP = { from: 100, times: 3, plus: 500 };
export const CLEAR_STEP = { times: 1.25, plus: 300 }; // The same for a clear successor.
export const LARGEST_PAGE = 2_000_000; // Characters. A larger page is not worth its place in the event log.
export const MAIN_HEADINGS = 3; // A refusal of access is said at the top of a page.
export const SHORTEST_VALUE = 3; // A shorter typed value is no secret, and would be found everywhere.
export const MOST_USES = 12; // A locator in a loop is recorded this many times in one test.
export const EARLIER_STEPS = 12; // Steps whose elements the app should have left behind by now.
export const OTHER_PAGE = 1000; // The distance of another page's record, which is further than any use on this one.
export const CARRIED_CONFIDENCE = 0.8; // For a heal that is carried over from another locator, and has none of its own.
export const SCOPE_LEVELS = 64; // More ancestors than a record keeps, since a scope may be far up.
export const SKELETON_DIGITS = 12; // 72 bits, so that no two skeletons of a memory share a digest.
export const MOST_RENAMES = 200; // For one heal. A rebuilt page has more, and each goes into the log.
/** For `repair`: a page that has been still for so long has settled. A step with no timeout gets a default test's. */
export const HURRY = { quietMs: 1200, unlimitedMs: 30_000 };
