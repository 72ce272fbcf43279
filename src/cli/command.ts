/** One subcommand. Its module is loaded only when it is asked for. */
export interface Command {
  /** What `--help` prints. */
  help: string;
  /** Gives the exit status: 0 for success, 1 for a result that should fail a build. */
  run(args: string[]): Promise<number>;
}
