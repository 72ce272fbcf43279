export const LONGEST = { line: 600, annotation: 1000 }; // Characters, so that one page's text cannot flood a log.
export const FAILURES_NAMED = 5; // On the report's first screen. The rest unfold.
