import type { Config } from '../api.js';

/** How a test or a hook has ended, as WebdriverIO tells it. */
export interface Result {
  error?: unknown;
  skipped?: boolean;
}

/** The hooks of WebdriverIO's through which the tests of one framework are followed. */
export interface Follower {
  /** The spec files are loaded, and no test has run. */
  before?(): void;
  beforeTest?(context: { wdioRetries?: number }): void;
  afterTest?(result: Result): Promise<void> | void;
  afterHook?(result: Result): Promise<void>;
}

/** Is called in a worker before its framework is loaded. `files` are its spec files. */
export type Follow = (config: Config, files: string[]) => Promise<Follower>;
