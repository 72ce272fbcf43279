import type { Look } from '../driver/look.js';
import { clicksTheMiddle } from './detector.js';
import { now, pause, within } from './pause.js';
import type { Recorder } from './record.js';
import { type Outcome, type StepContext, safely } from './step.js';
import { LOOK_MS, SHORTEST_RETRY_MS } from './thresholds.js';

const LEFT_TO_DRIVER_MS = 250; // The end of a timeout, so that the error and its call log are the driver's own.
const DISABLED_MS = 40; // Between two looks at a disabled button, which no event announces.
const DEBUGGED_MS = 4000; // A debugger shows only a dispatched step. Every early heal is due by then.

/**
 * One dispatch of a step. Rule "once only": a click that is aborted or times out may already have happened, so an
 * action is not started and then taken back. It waits at the gate until its element is there, and until then it can be
 * withdrawn. For any other step the gate opens at once.
 */
export class Gate {
  readonly outcome: Promise<Outcome>;
  /** `shut` opens by itself when the step is due. `held` opens only when it is told to. */
  private state: 'shut' | 'held' | 'open' | 'ended' | 'withdrawn' = 'shut';
  private readonly began = now();
  private settle: (outcome: Promise<Outcome>) => void = () => {};
  /** Its element is there, or there is no time left to wait for it. */
  private isDue = false;
  /** The gate has found the element not ready. Until then the time is spent on our look, and is not the step's. */
  private isWaiting = false;

  /** `recorder` is given for the step's own selector, and not for a healed one. */
  constructor(
    private readonly context: StepContext,
    readonly selector: string,
    private readonly timeout?: number,
    private readonly recorder?: Recorder,
  ) {
    this.outcome = new Promise((resolve) => {
      this.settle = resolve;
    });
    const { step, test } = context;
    if (step.mode === 'act') void this.openWhenDue();
    else this.open();
    // An action is confirmed at its gate, and a read beside its dispatch.
    if (recorder && step.selector && step.mode !== 'act') void safely(test, 'record', recorder.confirm());
  }

  get canWithdraw(): boolean {
    return this.isShut || (this.state === 'open' && this.context.step.mode === 'read');
  }

  /** Gives `true` if this dispatch has done nothing to the page, and now never will. */
  withdraw(): boolean {
    if (!this.canWithdraw) return false;
    this.state = 'withdrawn';
    this.context.step.turn.waits();
    return true;
  }

  /** Keeps it shut while remedies change the page, until `release`, `withdraw` or `open`. */
  hold(): void {
    if (this.state === 'shut') this.state = 'held';
  }

  release(): void {
    if (this.state === 'held') this.state = 'shut';
    if (this.isDue) this.open();
  }

  /** Dispatches the step. Without its element, Playwright then fails it in its own words. */
  open(): void {
    if (this.isShut) this.settle(this.dispatch());
  }

  private get isShut(): boolean {
    return this.state === 'shut' || this.state === 'held';
  }

  private get limit(): number {
    return this.timeout ?? this.context.step.timeout;
  }

  private get timeLeft(): number {
    return Math.round(this.limit - (now() - this.began));
  }

  private async dispatch(): Promise<Outcome> {
    this.state = 'open';
    const rest = Math.max(this.context.step.mode === 'act' ? 1 : SHORTEST_RETRY_MS, this.timeLeft);
    const outcome = await this.context.step.perform(
      this.selector,
      this.isWaiting && this.limit > 0 ? rest : this.timeout,
    );
    if (this.state === 'open') this.state = 'ended';
    return outcome;
  }

  private async openWhenDue(): Promise<void> {
    const [{ step, test }, { limit }] = [this.context, this];
    const ready = safely(test, 'gate', this.untilReady());
    const patience =
      limit > 0 ? Math.max(limit - LEFT_TO_DRIVER_MS, limit / 2) : test.isDebugged ? DEBUGGED_MS : undefined;
    await (patience === undefined ? ready : within(patience - (now() - this.began), ready));
    this.isDue = true;
    if (this.state === 'held') step.turn.waits();
    else this.open();
  }

  private async untilReady(): Promise<void> {
    const { step, driver } = this.context;
    const lookNow = (): Promise<Look | undefined> =>
      within(LOOK_MS, this.recorder?.look() ?? driver.look(this.selector, { act: step.act }));
    if (this.recorder && (await within(LOOK_MS, this.recorder.confirm()))) return;
    const look = await lookNow();
    if (look && this.isReady(look) && !this.isOff(look)) return;
    this.isWaiting = true;
    // Playwright leaves a checkbox alone that is already as wanted, hidden or not, so any match may do at first.
    const state = step.purpose.visible && (step.checked === undefined || look?.count) ? 'visible' : 'attached';
    step.turn.waits();
    for (let round = 0; this.isShut && !this.isDue; round++) {
      await step.runHandlers?.(this.limit > 0 ? Math.max(1, this.timeLeft) : 0);
      if (!(await driver.waitFor(this.selector, state, round)) || !this.isShut || this.isDue) continue;
      step.turn.looks();
      const found = await lookNow();
      if (!found || !this.isOff(found)) break;
      step.turn.waits();
      await pause(DISABLED_MS);
    }
  }

  /**
   * A click that was already waiting for its button would go off in the middle of a remedy that enables it. One that
   * waits for an input's placeholder to go could no longer be pointed at the wrapper.
   */
  private isOff({ count, disabled, veiled }: Look): boolean {
    const { step } = this.context;
    const isBlocked =
      (disabled && step.purpose.need === 'click' && step.purpose.visible) || (veiled && clicksTheMiddle(step));
    return count === 1 && isBlocked === true;
  }

  private isReady({ count, visible, checked }: Look): boolean {
    const { purpose, strict, checked: wanted } = this.context.step;
    return (
      count > 0 &&
      (visible || !purpose.visible || (strict && count > 1) || (wanted !== undefined && wanted === checked))
    );
  }
}
