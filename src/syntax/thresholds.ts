export const MOST_NODES = 10_000; // Visits in one dry run, a few tenths of a second. Code that needs more is unknown.
export const HIGHEST_COUNT = 60; // A counter is followed this far, which is more than anyone's number of attempts.
export const ATTEMPTS = [1, 3]; // Tried for a loop's limit that the function does not show: the edge, and a usual one.
