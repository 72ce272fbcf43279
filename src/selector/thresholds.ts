export const PARSED_KEPT = 1000; // More selectors than a test has, and few enough to cost no memory.
