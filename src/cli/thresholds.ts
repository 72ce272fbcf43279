export const STARTUP_MS = 60_000; // For a browser or a config to load on a slow machine.
/** The rest are counted, and are in the report. */
export const SHOWN = { findings: 10, tests: 5, testsToAgent: 20, characters: 2000 };
export const NAME_DEPTH = 5; // Names that are followed to a config. They can be circular.
