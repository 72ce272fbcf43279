/** Its message names the cause and the cure, so a command prints it with no stack, and exits with 2. */
export class ExplainedError extends Error {}

/** The first line of what was thrown. The rest is mostly a stack or a call log. */
export const firstLineOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '';

/** For a question whose failure is an answer too, such as whether a text parses. */
export function unlessThrown<Result>(ask: () => Result): Result | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}
