import type { Look } from '../driver/look.js';
import { clicksTheMiddle } from './detector.js';
import { LOOK_MS, now, pause, within } from './pause.js';
import type { Recorder } from './record.js';
import { type Outcome, type StepContext, safely } from './step.js';

export const SHORTEST_RETRY_MS = 100; // Enough for one look, when a required timeout has nearly run out.
const LEFT_TO_DRIVER_MS = 250; // The end of a timeout, so that the error and its call log are the driver's own.
const DISABLED_MS = 40; // Between two looks at a disabled button, which no event announces.
const DEBUGGED_MS = 4000; // A debugger shows only a dispatched step, so the gate opens once early heals have had their time.

interface GateOptions {
  /** In place of the step's own. */
  timeout?: number | undefined;
  /** Given for the step's own selector, and not for a healed one. */
  recorder?: Recorder;
  /** For a step that has been dispatched already. */
  outcome?: Outcome | Promise<Outcome> | undefined;
}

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
  private settle: (outcome: Outcome | Promise<Outcome>) => void = () => {};
  /** Its element is there, or there is no time left to wait for it. */
  private isDue = false;
  /** The gate has found the element not ready. Until then the time is spent on our look, and is not the step's. */
  private isWaiting = false;
  private hasElement = false;

  constructor(
    private readonly context: StepContext,
    readonly selector: string,
    private readonly options: GateOptions,
  ) {
    this.outcome = new Promise((resolve) => {
      this.settle = resolve;
    });
    const { step, test } = context;
    const { recorder, outcome } = options;
    if (outcome) {
      this.state = 'ended';
      this.settle(outcome);
    } else if (step.mode === 'act') {
      void this.openWhenDue();
    } else {
      this.open();
      // An action's element is confirmed at the gate, and a read's beside its dispatch.
      if (recorder && step.selector) void safely(test, 'record', recorder.confirm());
    }
  }

  get canWithdraw(): boolean {
    return this.isShut || (this.state === 'open' && this.context.step.mode === 'read');
  }

  /** Gives `true` if this dispatch has done nothing to the page, and now never will. */
  withdraw(): boolean {
    if (!this.canWithdraw) return false;
    this.state = 'withdrawn';
    this.context.step.ticket.markWaiting();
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
    return this.options.timeout ?? this.context.step.timeout;
  }

  private get timeLeft(): number {
    return Math.round(this.limit - (now() - this.began));
  }

  private async dispatch(): Promise<Outcome> {
    this.state = 'open';
    const { context, selector } = this;
    const { step, test } = context;
    const rest = Math.max(step.mode === 'act' ? 1 : SHORTEST_RETRY_MS, this.timeLeft);
    const timeout = this.isWaiting && this.limit > 0 ? rest : this.options.timeout;
    const perform = (): Promise<Outcome> => step.perform(selector, timeout);
    const hasEffect = step.act !== undefined || step.mode === 'navigate';
    const isReady = this.hasElement || step.mode === 'navigate';
    const outcome = await (hasEffect ? test.effects.around(context, selector, isReady, perform) : perform());
    if (this.state === 'open') this.state = 'ended';
    return outcome;
  }

  private async openWhenDue(): Promise<void> {
    const { step, test } = this.context;
    const { limit } = this;
    const ready = safely(test, 'gate', this.untilReady()).then((hasElement) => {
      this.hasElement = hasElement === true;
    });
    const longestWait =
      limit > 0 ? Math.max(limit - LEFT_TO_DRIVER_MS, limit / 2) : test.isDebugged ? DEBUGGED_MS : undefined;
    await (longestWait === undefined ? ready : within(longestWait - (now() - this.began), ready));
    this.isDue = true;
    if (this.state === 'held') step.ticket.markWaiting();
    else this.open();
  }

  /** Gives `false` if the wait has ended without the element. */
  private async untilReady(): Promise<boolean> {
    const { step, driver } = this.context;
    const { recorder } = this.options;
    const lookNow = (): Promise<Look | undefined> =>
      within(LOOK_MS, recorder?.look() ?? driver.look(this.selector, { act: step.act }));
    if (recorder && (await within(LOOK_MS, recorder.confirm()))) return true;
    const look = await lookNow();
    if (look && this.isReady(look) && !this.isBlocked(look)) return true;
    this.isWaiting = true;
    // Playwright leaves a checkbox alone that is already as wanted, hidden or not, so any match may do at first.
    const state = step.purpose.visible && (step.checked === undefined || look?.count) ? 'visible' : 'attached';
    step.ticket.markWaiting();
    for (let round = 0; this.isShut && !this.isDue; round++) {
      await step.runHandlers?.(this.limit > 0 ? Math.max(1, this.timeLeft) : 0);
      if (!(await driver.waitFor(this.selector, state, round)) || !this.isShut || this.isDue) continue;
      step.ticket.markLooking();
      const found = await lookNow();
      if (!found || !this.isBlocked(found)) return true;
      step.ticket.markWaiting();
      await pause(DISABLED_MS);
    }
    return false;
  }

  /**
   * Keeps a click on a disabled button at the gate, or it would go off in the middle of a remedy that enables the button.
   * Likewise for an input under its own placeholder, so that the click can still be pointed at the wrapper.
   */
  private isBlocked({ count, disabled, veiled }: Look): boolean {
    const { step } = this.context;
    const cannotClick =
      (disabled && step.purpose.need === 'click' && step.purpose.visible) || (veiled && clicksTheMiddle(step));
    return count === 1 && cannotClick === true;
  }

  private isReady({ count, visible, checked }: Look): boolean {
    const { purpose, strict, checked: wanted } = this.context.step;
    return (
      count > 0 &&
      (visible || !purpose.visible || (strict && count > 1) || (wanted !== undefined && wanted === checked))
    );
  }
}
