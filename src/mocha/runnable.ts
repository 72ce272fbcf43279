// The parts of Mocha's API that are used here. Mocha itself is never imported.
import type { Named } from '../webdriver/report-test.js';

export interface Suite {
  parent?: Suite;
  suites: Suite[];
  tests: Runnable[];
}

/** A test or a hook. */
export interface Runnable {
  type: 'test' | 'hook';
  title: string;
  /** A hook's title, without the test that it runs for. */
  originalTitle?: string;
  file?: string;
  parent: Suite;
  ctx: { currentTest?: Runnable };
  fn?: ((...args: unknown[]) => unknown) | undefined;
  /** It takes a `done` callback. */
  async?: number;
  titlePath(): string[];
  isPending(): boolean;
  currentRetry(): number;
  timeout(ms?: number): number;
  clearTimeout(): void;
  run(done: (error?: unknown) => void): void;
}

export interface Runner {
  on(event: string, listener: (test: Runnable) => void): void;
  abort(): void;
}

export const named = (test: Runnable): Named => ({ file: test.file, titles: test.titlePath() });

export const testsIn = ({ tests, suites }: Suite): Runnable[] => [...tests, ...suites.flatMap(testsIn)];
