import type { Look } from '../dom/capture.js';
import { now, pause, within } from './pause.js';
import type { Recorder } from './recorder.js';
import type { Site } from './situation.js';
import type { Outcome } from './step.js';

/** The end of a timeout is left to Playwright, so that the error and its call log are Playwright's own. */
const LAST_MS = 250;
/** A look that takes longer has met a blocked page, and the step must not wait for it. */
export const LOOK_MS = 2000;
const DISABLED_MS = 40;
/** A debugger shows only a dispatched step, and has no timeout that would end the wait. Every early heal is due by then. */
const DEBUGGED_MS = 4000;

/**
 * One try at a step. A click that is aborted or times out may already have happened, so an action is not started and
 * then taken back: it is held at a gate until its element is there, and until then it can be withdrawn.
 */
export class Attempt {
  readonly outcome: Promise<Outcome>;
  private state: 'gated' | 'running' | 'withdrawn' | 'ended' = 'gated';
  private open: () => void = () => {};
  private held: Promise<unknown> | undefined;
  /** The gate has found the element not ready. Until then the time is spent on our look, and is not the step's. */
  private isWaiting = false;

  /** `recorder` is given for the step's own selector, and not for a healed one. */
  constructor(
    private readonly site: Site,
    readonly selector: string,
    private readonly timeout: number | undefined,
    private readonly recorder: Recorder | undefined,
  ) {
    this.outcome = this.run().then((outcome) => {
      if (this.state !== 'withdrawn') this.state = 'ended';
      return outcome;
    });
  }

  get canWithdraw(): boolean {
    return this.state === 'gated' || (this.state === 'running' && this.site.step.mode === 'read');
  }

  get hasEnded(): boolean {
    return this.state === 'ended';
  }

  /** Gives `true` if this attempt has done nothing to the page, and now never will. */
  withdraw(): boolean {
    if (!this.canWithdraw) return false;
    this.state = 'withdrawn';
    this.site.step.turn.waits();
    return true;
  }

  /** Keeps the gate shut while remedies change the page. Gives the function that lets it open again. */
  hold(): () => void {
    let resume = (): void => {};
    this.held = new Promise<void>((resolve) => {
      resume = resolve;
    });
    return resume;
  }

  /** Dispatches it without its element, so that Playwright fails it in its own words. */
  release(): void {
    this.open();
  }

  private async run(): Promise<Outcome> {
    const { step, test } = this.site;
    const limit = this.timeout ?? step.timeout;
    const began = now();
    let timeout = this.timeout;
    if (step.mode === 'act') {
      const released = new Promise<void>((resolve) => {
        this.open = resolve;
      });
      const gate = this.gate().catch((error: unknown) => test.degraded('gate', error));
      const passing = Promise.race([gate, released]);
      const patience = limit > 0 ? Math.max(limit - LAST_MS, limit / 2) : test.isDebugged ? DEBUGGED_MS : undefined;
      await (patience === undefined ? passing : within(patience, passing));
      if (this.held) {
        step.turn.waits();
        await this.held;
      }
      if (this.state === 'withdrawn') return new Promise(() => {});
      if (this.isWaiting && limit > 0) timeout = Math.max(1, Math.round(limit - (now() - began)));
    }
    this.state = 'running';
    return step.perform(this.selector, timeout);
  }

  private async gate(): Promise<void> {
    const { step, driver } = this.site;
    const lookNow = (): Promise<Look | undefined> =>
      within(LOOK_MS, this.recorder?.look() ?? driver.probe(this.selector, 'look', { act: step.act }));
    if (this.recorder && (await within(LOOK_MS, this.recorder.confirm()))) return;
    const look = await lookNow();
    if (look && this.isReady(look) && !this.isOff(look)) return;
    this.isWaiting = true;
    // Playwright leaves a checkbox alone that is already as wanted, hidden or not, so any match may do at first.
    const state = step.purpose.visible && (step.checked === undefined || look?.count) ? 'visible' : 'attached';
    const handlersMs = step.runsHandlers ? step.timeout : undefined;
    step.turn.waits();
    for (let round = 0; this.state === 'gated'; round++) {
      if (!(await driver.waitFor(this.selector, state, { round, handlersMs })) || this.state !== 'gated') continue;
      step.turn.looks();
      const found = await lookNow();
      if (!found || !this.isOff(found)) break;
      step.turn.waits();
      await pause(DISABLED_MS);
    }
  }

  /** A click that was already waiting for its button would go off in the middle of a remedy that enables it. */
  private isOff({ count, disabled }: Look): boolean {
    const { need, visible } = this.site.step.purpose;
    return need === 'click' && visible && count === 1 && disabled === true;
  }

  private isReady({ count, visible, checked }: Look): boolean {
    const { purpose, strict, checked: wanted } = this.site.step;
    return (
      count > 0 &&
      (visible || !purpose.visible || (strict && count > 1) || (wanted !== undefined && wanted === checked))
    );
  }
}
