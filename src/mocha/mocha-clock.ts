import { now } from '../engine/pause.js';
import type { TestClock } from '../engine/step.js';
import type { Runnable } from './runnable.js';

// Held from the start, so that a test which fakes Node's timers does not stop this one.
const { setTimeout: start, clearTimeout: stop } = globalThis;

/**
 * The timeout of the running test or hook. Mocha starts its timer afresh whenever the timeout is set, which would let a
 * hung test run on. So once the limit has been moved, a timer of ours ends the test when it is due.
 */
export class MochaClock implements TestClock {
  private running: { runnable: Runnable; began: number; own: number; added: number; set: number } | undefined;
  private timer: ReturnType<typeof start> | undefined;

  begin(runnable: Runnable): void {
    const own = runnable.timeout();
    this.running = { runnable, began: now(), own, added: 0, set: own };
  }

  left(): number {
    const running = this.current();
    return running?.own ? running.began + running.own + running.added - now() : Number.POSITIVE_INFINITY;
  }

  extend(ms: number): void {
    const running = this.current();
    if (!running?.own || ms === 0) return;
    running.added += ms;
    this.set(Math.max(1, running.own + running.added));
    this.watch();
  }

  /** Puts the timeout back, since a hook runs again and a retry copies it. */
  end(error: unknown): void {
    const running = this.current();
    stop(this.timer);
    this.running = undefined;
    if (!running || running.set === running.own) return;
    running.runnable.timeout(running.own);
    running.runnable.clearTimeout();
    if (!(error instanceof Error) || Reflect.get(error, 'code') !== 'ERR_MOCHA_TIMEOUT') return;
    const asWritten = (text = ''): string => text.replace(/(?<=Timeout of )\d+/, String(running.own));
    Object.assign(error, { message: asWritten(error.message), stack: asWritten(error.stack), timeout: running.own });
  }

  private watch(): void {
    stop(this.timer);
    if (this.left() <= 0) this.set(1);
    else if (Number.isFinite(this.left())) this.timer = start(() => this.watch(), Math.ceil(this.left()));
  }

  private set(ms: number): void {
    if (!this.running) return;
    this.running.runnable.timeout(ms);
    this.running.set = this.running.runnable.timeout();
  }

  /** A test may call `this.timeout()` at any time, and that is then its limit. */
  private current(): MochaClock['running'] {
    const { running } = this;
    const set = running?.runnable.timeout();
    if (running && set !== undefined && set !== running.set) Object.assign(running, { own: set, added: 0, set });
    return running;
  }
}
