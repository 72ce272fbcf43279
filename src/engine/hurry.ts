import { frameOf, usesPointer } from './detector.js';
import type { Gate } from './gate.js';
import { busyness } from './page-problem.js';
import { now } from './pause.js';
import type { Failure, Outcome, StepContext } from './step.js';
import { HURRY, SLOW_STEP } from './thresholds.js';

/** In a run of `repair`: tells when a step has nothing left to wait for, so that its timeout need not run out. */
export class Hurry {
  private readonly began = now();
  private still = { structure: '', since: now() };

  /** With no record, only a test that is known to fail is hurried: nothing else shows that the step is not just slow. */
  static of(context: StepContext): Hurry | undefined {
    const { trial, records } = context.test;
    if (!trial || trial.isPatient || context.step.mode === 'navigate') return undefined;
    const waitedMs = context.step.selector ? records.find(context.key)?.waitedMs : undefined;
    return waitedMs !== undefined || trial.isFailing() ? new Hurry(context, waitedMs) : undefined;
  }

  private constructor(
    private readonly context: StepContext,
    private readonly waitedMs: number | undefined,
  ) {}

  /** How much longer a step that nothing helps may wait. A timer of the page cannot be seen, except in a record. */
  get grace(): number {
    return this.waitedMs === undefined ? HURRY.graceMs : 0;
  }

  /** Gives `undefined` while the step should wait. A read is tried once more, which gives its failure. */
  async end(gate: Gate): Promise<{ failed?: Outcome & Failure } | undefined> {
    const { step, driver } = this.context;
    if (!(await this.hasSettled(gate.selector))) return undefined;
    const { handled, timeoutIsRequired } = await step.callSite();
    if (handled || timeoutIsRequired) return undefined;
    this.still.since = now();
    if (step.mode === 'read') {
      const outcome = await step.rehearse(gate.selector);
      return outcome.ok ? undefined : { failed: outcome };
    }
    // An action that is under way may just take long, unless something lies over its element.
    return gate.canWithdraw || (usesPointer(step) && (await driver.probe(gate.selector, 'coverOf'))) ? {} : undefined;
  }

  private async hasSettled(selector: string): Promise<boolean> {
    const { driver, test, key } = this.context;
    const status =
      (await driver.probeFrame(frameOf({ driver, selector }), 'status')) ?? (await driver.probeFrame([], 'status'));
    const record = selector ? test.records.find(key) : undefined;
    if (status?.structure !== this.still.structure || busyness(driver, record, status))
      this.still = { structure: status?.structure ?? '', since: now() };
    const needed = SLOW_STEP.times * (this.waitedMs ?? 0) + SLOW_STEP.plus;
    return now() - this.still.since >= HURRY.quietMs && now() - this.began >= needed;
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
