export const STARTUP_MS = 60_000; // For a browser or a config to load on a slow machine.
/** The rest are counted, and are in the report. */
export const SHOWN = { findings: 10, tests: 5, testsToAgent: 20, characters: 2000, inMarkdown: 25 };

export const REPAIR = {
  tries: 6, // Runs of one test, each with other guesses. A test that needs more has mostly found a bug.
  searchShare: 0.7, // Of the time that is allowed. The rest is kept for the proof.
  tokens: 40, // That are looked up in git. Each is a search of the history.
  editsInAHunk: 2000, // With more, a hunk is a rewrite, and comparing it would take long.
  successor: 80, // Characters. A longer change is no rename.
};

/** A test that waits for a coding agent. */
export const PAUSE = {
  seconds: 300, // Enough for an agent to read the app's source before it answers.
  mostSeconds: 3600,
  callMs: 45_000, // How long one tool call waits. A client that hears nothing for a minute gives up.
  longestLocator: 2000,
};
