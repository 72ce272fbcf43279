import { firstLineOf } from '../portable/errors.js';
import { whenDone } from '../webdriver/call-site.js';
import { idOf, reportTest, titlePathOf } from '../webdriver/report-test.js';
import { RunningTest } from '../webdriver/running-test.js';
import type { MochaClock } from './mocha-clock.js';
import { named, namedAsHooks, type Runnable, type Suite, testsIn } from './runnable.js';

/** No browser test lives with Mocha's default, so it shows that the suite's own timeout was on a command line. */
const TIMEOUT_MS = { ofMocha: 2000, ofRerun: 60_000 };

/** A test with its `beforeEach` and `afterEach` hooks, or the `before` or `after` hooks of one suite. */
interface Part {
  kind: 'test' | 'before' | 'after';
  of: Runnable | Suite;
  /** The test that it counts for. */
  test: Runnable | undefined;
  running: RunningTest;
  hasRun: boolean;
  error?: string;
}

const followed = new WeakSet<Runnable>();

/**
 * Follows the tests and hooks of one process. No root hook is told of a suite's `before`, where a test often signs in,
 * so this wraps the one method that runs them all. `sample` is any of them, or their prototype.
 * `isRerun`: a command has started the run. `onRoot` is called before anything of a root suite runs.
 */
export function followTests(
  sample: Runnable,
  { clock, isRerun }: { clock: MochaClock; isRerun: boolean },
  onRoot: (root: Suite) => void,
): void {
  let owner: Runnable = sample;
  while (!Object.hasOwn(owner, 'run')) owner = Object.getPrototypeOf(owner);
  if (followed.has(owner)) return;
  followed.add(owner);
  const original = owner.run;
  const parts = new Parts(clock);
  const roots = new WeakSet<Suite>();
  const enter = (runnable: Runnable): void => {
    const [root] = suitesAround(runnable);
    if (!root || roots.has(root)) return;
    roots.add(root);
    onRoot(root);
  };
  enter(sample);
  owner.run = function run(this: Runnable, done) {
    enter(this);
    const part = parts.begin(this);
    const { fn } = this;
    if (isRerun && this.timeout() === TIMEOUT_MS.ofMocha) this.timeout(TIMEOUT_MS.ofRerun);
    // A test that returns `helper().catch(…)` has no frame either, and must not seem to wait for the helper itself.
    if (typeof fn === 'function' && !this.async && !/\.(catch|then)\(|reject/i.test(String(fn)))
      this.fn = function (this: unknown) {
        const result = fn.call(this);
        return result instanceof Promise ? whenDone(result) : result;
      };
    const fail = (error: unknown, isThrown = true): void => {
      part.error ??= firstLineOf(error);
      void part.running.explain(error).finally(() => done(isThrown ? error : undefined));
    };
    const end = (error: unknown): void => {
      clock.end(error);
      if (this.isPending()) done(error);
      else if (error) fail(error);
      else if (this.type === 'test' && part.running.softFailure) fail(part.running.softFailure, false);
      // The effect of the last action of a `beforeEach` hook runs on into its test.
      else if (part.error !== undefined || (part.kind === 'test' && !part.hasRun)) done(error);
      else void part.running.afterPass().then((late) => (late ? fail(late) : done(error)));
    };
    try {
      clock.begin(this);
      part.running.run(() => original.call(this, end));
    } finally {
      this.fn = fn;
    }
  };
}

class Parts {
  private open: Part | undefined;
  /** `before` hooks that have passed. Their heals are guesses until the next test has passed too. */
  private waiting: RunningTest[] = [];
  private last: { test: Runnable; passed: boolean } | undefined;
  private readonly typed = new WeakMap<Suite, string[]>();

  constructor(private readonly clock: MochaClock) {}

  begin(runnable: Runnable): Part {
    const title = runnable.originalTitle ?? runnable.title;
    const [, once] = (runnable.type === 'hook' && /^"(before|after) all"/.exec(title)) || [];
    const kind = (once as Part['kind'] | undefined) ?? 'test';
    const own = runnable.type === 'test' ? runnable : (runnable.ctx.currentTest ?? runnable);
    const of = kind === 'test' ? own : runnable.parent;
    if (this.open?.of !== of || this.open.kind !== kind) {
      this.close();
      const test = { test: own, before: testsIn(runnable.parent)[0], after: this.last?.test }[kind];
      const name = kind === 'test' ? named(own) : namedAsHooks(runnable, kind);
      const typed = suitesAround(kind === 'test' ? own : runnable).flatMap((suite) => this.typed.get(suite) ?? []);
      const isRetry = kind === 'test' && own.currentRetry() > 0;
      const identity = {
        isRetry,
        id: idOf(test ? named(test) : name),
        titlePath: titlePathOf(name),
        clock: this.clock,
        typed,
        retries: () => (kind === 'test' && this.open?.hasRun && own.ctx.wdioRetries) || 0,
      };
      this.open = { kind, of, test, running: new RunningTest(identity), hasRun: false };
    }
    this.open.hasRun ||= runnable.type === 'test';
    return this.open;
  }

  private close(): void {
    if (!this.open) return;
    const { kind, of, test, running, hasRun, error } = this.open;
    running.end();
    if (kind === 'before') this.typed.set(of as Suite, running.typed);
    if (kind === 'before' && error === undefined) return void this.waiting.push(running);
    const parts = [...this.waiting.splice(0), running];
    if (!test || (kind === 'after' && error === undefined && running.batches.length === 0)) return;
    const hasPassed = kind === 'after' ? this.last?.passed === true : hasRun && !test.isPending();
    const outcome =
      error !== undefined || (kind === 'after' && !hasPassed) ? 'failed' : hasPassed ? 'passed' : 'skipped';
    reportTest(named(test), { outcome, error, retry: test.currentRetry() }, parts);
    if (kind === 'test') this.last = { test, passed: outcome === 'passed' };
  }
}

/** Outermost first. */
function suitesAround({ parent }: { parent?: Suite }): Suite[] {
  return parent ? [...suitesAround(parent), parent] : [];
}
