export const PICTURE_MS = 1500; // A report is not worth a longer wait.
export const LARGEST_PICTURE = 160_000; // Base64 characters. A larger one would swell the event log.
export const SHORTEST_COOKIE = 8; // A shorter cookie, such as a language, would blank out ordinary words.
/** A request that comes back this often with no step in between is polling: the same one, or with another cursor. */
export const POLLING = { same: 2, alike: 3 };
export const MOST_FAILURES = 20; // The latest failed requests that are kept. A diagnosis shows fewer.
export const MOST_PICTURES = 4; // Keeps a test with many findings from filling the report with pictures.
export const STEP_DEPTH = 40; // Frames of a step. Enough to reach the runner through any helpers.
export const MOST_ORIGINS = 20; // Steps of one locator whose source is noted. More are a loop's.
