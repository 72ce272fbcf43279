import type { CallSite } from '../engine/step.js';
import { readCallers } from '../worker/read-callers.js';
import { isOurs, parseStack, type StackFrame } from '../worker/stack.js';
import { toSource } from './to-source.js';

/** The packages between a test and us, which are no helpers of the user's. */
const FRAMEWORK =
  /[/\\]node_modules[/\\](selenium-webdriver|webdriver(io)?|@wdio|expect(-webdriverio)?|jasmine-core)[/\\]/;
const LIBRARY = /[/\\]node_modules[/\\]/;
/** Shows that the runner waits for the function: a frame of its own, of Node's test runner, or `whenDone`. */
const OF_A_RUNNER =
  /\bwhenDone\b|node:internal\/test_runner|[/\\]node_modules[/\\](?!selenium-webdriver|playwright-heal)/;

export const isUsers = (frame: StackFrame): boolean => !isOurs(frame) && !FRAMEWORK.test(frame.file);

/** The stack of one of the test's calls. */
export class CallStack {
  private lines: string[] | undefined;

  constructor(private readonly mark: Error) {}

  /** From the call outwards, up to the last frame in the project. What is beyond that is the runner. */
  get frames(): StackFrame[] {
    return parseStack(this.read().slice(0, this.end).join('\n'))
      .filter(isUsers)
      .map((frame) => (LIBRARY.test(frame.file) ? frame : toSource(frame)));
  }

  /**
   * A framework searches by itself too, as for an option of a list, and what it looks for there is the test's data.
   * `passesOn` matches those of its frames that only pass a call of the test's on.
   */
  isUsersCall(passesOn: RegExp): boolean {
    const lines = this.read();
    const first = lines.findIndex((line) => parseStack(line).some(isUsers));
    return first >= 0 && lines.slice(0, first).every((line) => !FRAMEWORK.test(line) || passesOn.test(line));
  }

  /** What the source does with a failure of the call. `isPolled`: it is made in the condition of a wait. */
  async site(isPolled = false): Promise<CallSite> {
    const { endsInHelper, decidesBranch: _, ...site } = await readCallers(this.frames);
    const reachesRunner = this.read()
      .slice(this.end)
      .some((line) => OF_A_RUNNER.test(line));
    // Nothing was waiting for that helper, as in `closeBanner().catch(() => {})`, so what is done with its failure is out of sight.
    const isInBackground = this.end === 0 || (endsInHelper && !reachesRunner && !isPolled);
    const isExpected = this.read().some((line) => line.includes('(node:assert:'));
    return isInBackground || isExpected ? { ...site, handled: true, retried: false } : site;
  }

  /** Whether the test asks only to see if there is anything to do. */
  async decidesBranch(): Promise<boolean> {
    return (await readCallers(this.frames)).decidesBranch();
  }

  /** An error that has come through our queues has lost the test's frames, which show the line that failed. */
  restoredIn<Result>(step: Promise<Result>): Promise<Result> {
    return step.catch((error: unknown) => {
      this.addTo(error);
      throw error;
    });
  }

  private addTo(error: unknown): void {
    if (!(error instanceof Error) || parseStack(error.stack).some(isInProject)) return;
    const own = this.read().filter((line) => parseStack(line).some(isInProject));
    error.stack = [error.stack, ...own].join('\n');
  }

  private get end(): number {
    return this.read().findLastIndex((line) => parseStack(line).some(isInProject)) + 1;
  }

  private read(): string[] {
    this.lines ??= (this.mark.stack ?? '').split('\n');
    return this.lines;
  }
}

const isInProject = (frame: StackFrame): boolean => isUsers(frame) && !LIBRARY.test(frame.file);

/** For a runner that takes a test's promise with `then`, which leaves no frame. This one does. */
export async function whenDone(test: PromiseLike<unknown>): Promise<unknown> {
  return await test;
}
