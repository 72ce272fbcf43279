import { nameOfStep, WAITED } from '../events/trial.js';
import { usesPointer } from './detector.js';
import type { Gate } from './gate.js';
import type { GreenRecord } from './green-record.js';
import { now } from './pause.js';
import { RunLedger } from './run-ledger.js';
import { Settling, SLOW_STEP } from './settling.js';
import type { CallSite, Failure, Outcome, StepContext, TestTrial } from './step.js';

/** A page that has been still for so long has settled. A test that may yet pass as it is written gets an assertion's default. */
const QUIET_MS = { failing: 1200, unknown: 5000 };
/** A step with no timeout gets that of a default test, or less if its record shows how long it used to wait. */
const UNLIMITED_MS = { recorded: 10_000, other: 30_000 };

export const quietMsOf = (trial: TestTrial): number => QUIET_MS[trial.isFailing() ? 'failing' : 'unknown'];

/** A step's wait is interrupted: for good, or only for the moves that need not wait for its timeout. */
export interface Pause {
  failed?: Outcome & Failure;
  isFinal: boolean;
}

/**
 * In a run of `repair`: tells when a step has nothing left to wait for, so that its timeout need not run out. A timer
 * of the page cannot be seen, so that is only once the step has had its whole time in vain, in any test or round.
 */
export class FailFast {
  private readonly began = now();
  private readonly ledger: RunLedger;
  private readonly record: GreenRecord | undefined;
  private settling: Settling;
  private hasTriedMoves = false;
  /** By selector. The ledger is a file, and a waiting step asks at every check. */
  private readonly waited = new Map<string, boolean>();

  static of(context: StepContext): FailFast | undefined {
    const { trial } = context.test;
    return trial && context.step.mode !== 'navigate' ? new FailFast(context, trial) : undefined;
  }

  private constructor(
    private readonly given: StepContext,
    private readonly trial: TestTrial,
  ) {
    this.ledger = new RunLedger(trial.ledgerPath);
    this.record = given.step.selector ? given.test.records.find(given.key) : undefined;
    this.settling = new Settling(given.driver, this.record);
  }

  /** The step as `repair` runs it. One that the test has retried in vain is treated as if this were its last attempt. */
  get context(): StepContext {
    const { step } = this.given;
    const callSite = async (): Promise<CallSite> => {
      const site = await step.callSite();
      return site.retried && this.hasWaited(step.selector) ? { ...site, retried: false } : site;
    };
    return { ...this.given, step: { ...step, callSite } };
  }

  /** The step has had its whole time with this selector, and has not passed. */
  noteWaited(selector: string): void {
    if (!this.hasWaited(selector)) this.ledger.add(WAITED, this.nameOf(selector));
    this.waited.set(selector, true);
  }

  /** Gives `undefined` while the step should just wait. A read is tried once more, which gives its failure. */
  async end(gate: Gate): Promise<Pause | undefined> {
    const { step, driver } = this.given;
    const isFinal = this.mayEnd(gate.selector);
    if (!(isFinal || this.mayTryMoves())) return undefined;
    const quietMs = isFinal ? QUIET_MS.failing : quietMsOf(this.trial);
    if (!(await this.hasSettled(gate.selector, quietMs)) || this.trial.tries.isBusy) return undefined;
    const { handled, retried, timeoutIsRequired } = await step.callSite();
    this.hasTriedMoves = true;
    if (handled || timeoutIsRequired || (retried && !isFinal)) return undefined;
    this.settling = new Settling(driver, this.record);
    if (step.mode === 'read') {
      const outcome = await step.rehearse(gate.selector);
      return outcome.ok ? undefined : { failed: outcome, isFinal };
    }
    // An action that is under way may just take long, unless something lies over its element.
    const isStuck = gate.canWithdraw || (usesPointer(step) && (await driver.layers?.over(gate.selector)));
    return isStuck ? { isFinal } : undefined;
  }

  /** With no record, only a test that is known to fail is cut short: nothing else shows that the step is not just slow. */
  private mayEnd(selector: string): boolean {
    const { trial, record, given } = this;
    if (trial.isPatient || !(record || trial.isFailing())) return false;
    const isOverdue = given.step.timeout === 0 && now() - this.began >= UNLIMITED_MS[record ? 'recorded' : 'other'];
    return this.hasWaited(selector) || isOverdue || trial.tries.hasEnded;
  }

  private mayTryMoves(): boolean {
    const { trial, given } = this;
    return !this.hasTriedMoves && !trial.isPatient && given.test.baseline.effects.length > 0;
  }

  private async hasSettled(selector: string, quietMs: number): Promise<boolean> {
    await this.settling.look(selector);
    const needed = SLOW_STEP.times * (this.record?.waitedMs ?? 0) + SLOW_STEP.plus;
    return this.settling.settledMs >= quietMs && now() - this.began >= needed;
  }

  private hasWaited(selector: string): boolean {
    const hasWaited = this.waited.get(selector) ?? this.ledger.read<string>(WAITED).includes(this.nameOf(selector));
    this.waited.set(selector, hasWaited);
    return hasWaited;
  }

  private nameOf(selector: string): string {
    const { step, key, test } = this.given;
    return nameOfStep(key.project, { ...key, action: step.action, selector: test.typed.hideInSelector(selector) });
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
