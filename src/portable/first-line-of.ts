/** The first line of what was thrown. The rest is mostly a stack or a call log. */
export const firstLineOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '';
