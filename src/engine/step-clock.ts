import { now, within } from './pause.js';
import type { TestContext } from './step.js';

export const LAST_MOMENT_MS = 150; // Long enough to stop the test's clock, and for the driver to log a wait.
const DIAGNOSIS_MS = 19_000; // Beyond the step's budget, to explain what could not be repaired.
const WRAP_UP_MS = 1000; // Between giving a recovery up and the end of the time that was added for it.

/**
 * The one owner of a step's time: how long it has taken, what is left of its budget, and what it has added to the
 * test's timeout. Nothing else moves that timeout.
 */
export class StepClock {
  readonly startedAt: number = now();
  /** What has been added to the test's timeout, in all. */
  private added = 0;
  private stopped = { at: 0, added: 0 };
  private recoveryEnds = 0;
  private spent = 0;
  private spendingSince: number | undefined;

  constructor(private readonly test: Pick<TestContext, 'clock' | 'settings'>) {}

  elapsed(): number {
    return now() - this.startedAt;
  }

  /** A step with no timeout of its own must be diagnosed before the test's would end it. */
  untilLastMoment(): number {
    return this.test.clock.left() - LAST_MOMENT_MS;
  }

  budgetLeft(): number {
    return this.test.settings.stepBudget - this.spent - (now() - (this.spendingSince ?? now()));
  }

  /** Counts the time that the work takes against the budget. */
  async spend<Result>(work: () => Promise<Result>): Promise<Result> {
    const since = now();
    this.spendingSince = since;
    return work().finally(() => {
      this.spent += now() - since;
      this.spendingSince = undefined;
    });
  }

  /** Keeps the test from timing out during a recovery. */
  stop(): void {
    const allowed = this.test.settings.stepBudget + DIAGNOSIS_MS;
    this.stopped = { at: now(), added: this.added };
    this.recoveryEnds = now() + allowed;
    this.add(this.added + allowed + WRAP_UP_MS);
  }

  /** The result of a part of the recovery, or `undefined` once the time that a recovery may take is over. */
  async inTime<Result>(work: Promise<Result>): Promise<Result | undefined> {
    for (;;) {
      const end = this.recoveryEnds;
      const result = await within(end - now(), work);
      if (result !== undefined || end === this.recoveryEnds) return result;
    }
  }

  /** Waits for a model or an agent, which has a limit of its own. That costs the test and the budget no time. */
  async aside<Result>(limitMs: number, answer: () => Promise<Result>): Promise<Result> {
    const since = now();
    this.recoveryEnds += limitMs;
    this.add(this.added + limitMs);
    return answer().finally(() => {
      this.spent -= now() - since;
    });
  }

  /**
   * Sets what the test gets back: all the time of a healed step, the time of the diagnosis for a failed one, and nothing
   * for a stalled one, so that the test times out when it would have.
   */
  resume(step: 'healed' | 'failed' | 'stalled'): void {
    const { at, added } = this.stopped;
    this.add({ healed: this.elapsed(), failed: added + now() - at, stalled: 0 }[step]);
  }

  private add(inAll: number): void {
    this.test.clock.extend(Math.round(inAll) - this.added);
    this.added = Math.round(inAll);
  }
}
