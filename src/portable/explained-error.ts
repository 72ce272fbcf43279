/** Its message names the cause and the cure, so a command prints it with no stack, and exits with 2. */
export class ExplainedError extends Error {}
