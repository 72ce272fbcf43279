// The parts of Mocha's API that are used here. Mocha itself is never imported.
import type { Named } from '../webdriver/report-test.js';

export interface Suite {
  parent?: Suite;
  suites: Suite[];
  tests: Runnable[];
  file?: string;
  titlePath(): string[];
  hasOnly(): boolean;
  filterOnly(): void;
  afterAll(hook: () => void): void;
}

/** A test or a hook. */
export interface Runnable {
  type: 'test' | 'hook';
  title: string;
  /** A hook's title, without the test that it runs for. */
  originalTitle?: string;
  file?: string;
  parent: Suite;
  /** WebdriverIO starts a body again by itself, and counts that here. */
  ctx: { currentTest?: Runnable; wdioRetries?: number };
  fn?: ((...args: unknown[]) => unknown) | undefined;
  /** It takes a `done` callback. */
  async?: number;
  titlePath(): string[];
  isPending(): boolean;
  currentRetry(): number;
  /** A retry is a copy of its test. What a worker tells the main process of a test lacks this. */
  retriedTest?(): Runnable | undefined;
  timeout(ms?: number): number;
  clearTimeout(): void;
  run(done: (error?: unknown) => void): void;
}

export interface Runner {
  suite: Suite;
  on(event: string, listener: (test: Runnable) => void): void;
  abort(): void;
}

const numbers = new WeakMap<Runnable | Suite, number>();

export const named = (test: Runnable): Named => ({
  file: test.file,
  titles: test.titlePath(),
  number: numbers.get(test.retriedTest?.() ?? test),
});

/** The `before` or `after` hooks of a suite. */
export const namedAsHooks = (hook: Runnable, kind: string): Named => ({
  file: hook.file,
  titles: hook.titlePath().with(-1, kind),
  number: numbers.get(hook.parent),
});

/** Numbers the tests of a file that have the same titles, as they are declared, and so the suites. */
export function numberDuplicateTitles(root: Suite): void {
  for (const all of [testsIn(root), suitesIn(root)]) {
    const counts = new Map<string, number>();
    for (const one of all) {
      const name = JSON.stringify([one.file, one.titlePath()]);
      const number = (counts.get(name) ?? 0) + 1;
      counts.set(name, number);
      if (!numbers.has(one)) numbers.set(one, number);
    }
  }
}

const suitesIn = ({ suites }: Suite): Suite[] => suites.flatMap((suite) => [suite, ...suitesIn(suite)]);

export const testsIn = ({ tests, suites }: Suite): Runnable[] => [...tests, ...suites.flatMap(testsIn)];
