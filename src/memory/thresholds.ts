export const READ_WAIT_MS = 1000; // Long enough for another run's write, and short against a test's timeout.
