import { createContext, Script } from 'node:vm';

const CALL = new Script('work()');

/**
 * A time limit that also holds in synchronous code, such as a parser or a regular expression, where no timer can fire.
 * Work is stopped wherever it is, with no `catch` or `finally`, so it may store only what is complete.
 */
export class Deadline {
  readonly #end: number;
  readonly #context = createContext();

  /** `msForEach` keeps one piece of work from taking the time of all the others. */
  constructor(
    ms: number,
    private readonly msForEach = ms,
  ) {
    this.#end = performance.now() + ms;
  }

  get msLeft(): number {
    return Math.max(Math.floor(this.#end - performance.now()), 0);
  }

  /** What the work gives, or `undefined` if its time ran out. */
  run<Result extends object>(work: () => Result): Result | undefined {
    const timeout = Math.min(this.msLeft, Math.ceil(this.msForEach));
    if (timeout === 0) return undefined;
    this.#context.work = work;
    try {
      return CALL.runInContext(this.#context, { timeout, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
      throw error;
    }
  }
}
