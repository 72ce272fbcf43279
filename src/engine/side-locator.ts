import { pause, within } from './pause.js';
import { Recorder } from './record.js';
import { Recovery } from './recover.js';
import type { StepContext, StepListener } from './step.js';
import { StepClock } from './step-clock.js';
import { CHECK_MS, LOOK_MS } from './thresholds.js';

const SIDE_LOCATOR_MS = 1500; // A drop zone that is not there by then may appear only during the drag.

/**
 * A locator that a step has beside its own: the target of a drag, or the mask of a screenshot. It may rightly find
 * nothing, so it never fails, and is healed only if it has a record.
 */
export class SideLocator {
  /** The one to use. */
  selector: string;

  constructor(
    private readonly context: StepContext,
    private readonly listener: StepListener,
  ) {
    this.selector = context.step.selector;
  }

  /** Records it, or else heals it, and gives the selector to use. */
  async resolve(): Promise<string> {
    if (!(await this.record())) await this.heal();
    return this.selector;
  }

  /** Gives whether it finds anything. */
  async record(): Promise<boolean> {
    if (this.selector !== this.context.step.selector) return true;
    const recorder = new Recorder(this.context);
    if (!(await within(LOOK_MS, recorder.look()))?.count) return false;
    this.listener.worked();
    const warning = await recorder.keep();
    if (warning) this.listener.found(warning);
    return true;
  }

  /** Uses a heal that is known already. */
  async recall(): Promise<void> {
    const recovery = new Recovery(this.context, new StepClock(this.context.test));
    if (recovery.hasLead) await this.ask(recovery, 'beforeDispatch');
  }

  /** Waits briefly for a sure heal, and gives whether one came. */
  async heal(): Promise<boolean> {
    const { test, key } = this.context;
    const clock = new StepClock(test);
    const recovery = new Recovery(this.context, clock);
    const isExpected = recovery.isWatching && test.records.find(key);
    while (isExpected && clock.elapsed() < SIDE_LOCATOR_MS) {
      if (await this.ask(recovery, 'whileWaiting')) return true;
      await pause(CHECK_MS);
    }
    return false;
  }

  private async ask(recovery: Recovery, moment: 'beforeDispatch' | 'whileWaiting'): Promise<boolean> {
    const healed = await (await recovery.early((watch) => watch[moment]()))?.();
    for (const diagnosis of recovery.heals) this.listener.found(diagnosis);
    this.selector = healed?.selector ?? this.selector;
    return healed !== undefined;
  }
}
