import { usesPointer } from './detector.js';
import type { Gate } from './gate.js';
import { now } from './pause.js';
import type { GreenRecord } from './records.js';
import { Settling } from './settling.js';
import type { Failure, Outcome, StepContext } from './step.js';
import { HURRY, SLOW_STEP } from './thresholds.js';

/** In a run of `repair`: tells when a step has nothing left to wait for, so that its timeout need not run out. */
export class Hurry {
  private readonly began = now();
  private settling: Settling;

  /** With no record, only a test that is known to fail is hurried: nothing else shows that the step is not just slow. */
  static of(context: StepContext): Hurry | undefined {
    const { trial, records } = context.test;
    if (!trial || trial.isPatient || context.step.mode === 'navigate') return undefined;
    const record = context.step.selector ? records.find(context.key) : undefined;
    return record || trial.isFailing() ? new Hurry(context, record) : undefined;
  }

  private constructor(
    private readonly context: StepContext,
    private readonly record: GreenRecord | undefined,
  ) {
    this.settling = new Settling(context.driver, record);
  }

  /** How much longer a step that nothing helps may wait. A timer of the page cannot be seen, except in a record. */
  get grace(): number {
    return this.record ? 0 : HURRY.graceMs;
  }

  /** Gives `undefined` while the step should wait. A read is tried once more, which gives its failure. */
  async end(gate: Gate): Promise<{ failed?: Outcome & Failure } | undefined> {
    const { step, driver } = this.context;
    if (!(await this.hasSettled(gate.selector))) return undefined;
    const { handled, timeoutIsRequired } = await step.callSite();
    if (handled || timeoutIsRequired) return undefined;
    this.settling = new Settling(driver, this.record);
    if (step.mode === 'read') {
      const outcome = await step.rehearse(gate.selector);
      return outcome.ok ? undefined : { failed: outcome };
    }
    // An action that is under way may just take long, unless something lies over its element.
    return gate.canWithdraw || (usesPointer(step) && (await driver.probe(gate.selector, 'coverOf'))) ? {} : undefined;
  }

  private async hasSettled(selector: string): Promise<boolean> {
    await this.settling.look(selector);
    const needed = SLOW_STEP.times * (this.record?.waitedMs ?? 0) + SLOW_STEP.plus;
    return this.settling.settledMs >= HURRY.quietMs && now() - this.began >= needed;
  }
}

/** The end of an action that is no longer waited for. */
export const GIVEN_UP: Outcome = {
  ok: false,
  type: 'stalled',
  message: 'The page had settled, and the step was still waiting.',
  mayHaveActed: false,
  finish: () =>
    Promise.reject(new Error('playwright-heal repair: the page had settled, and this step was still waiting.')),
};
