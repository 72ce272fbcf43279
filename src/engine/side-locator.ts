import { CHECK_MS, LOOK_MS, now, pause, within } from './pause.js';
import { Recorder } from './record.js';
import { Recovery } from './recover.js';
import type { Outcome, Step, StepContext, StepListener } from './step.js';
import { StepClock } from './step-clock.js';

const SIDE_LOCATOR_MS = 1500; // A drop zone that is not there by then may appear only during the drag.

/**
 * A locator that a step has beside its own: the target of a drag, or the mask of a screenshot. It may rightly find
 * nothing, so it never fails, and is healed only if it has a record.
 */
export class SideLocator {
  /** As it is written, or as it has been healed. */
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

  /** Records what it finds, and gives whether that is anything. */
  async record(): Promise<boolean> {
    if (this.selector !== this.context.step.selector) return true;
    const recorder = new Recorder(this.context, this.listener);
    if (!(await within(LOOK_MS, recorder.look()))?.count) return false;
    this.listener.worked();
    await recorder.keep();
    return true;
  }

  /** Uses a heal that is known already. */
  async useKnownHeal(): Promise<void> {
    const recovery = new Recovery(this.context, new StepClock(this.context.test));
    if (recovery.hasLead) await this.ask(recovery, 'beforeDispatch');
  }

  /** Waits briefly for a sure heal, and gives whether one came. */
  async heal(): Promise<boolean> {
    const { test, key } = this.context;
    const clock = new StepClock(test);
    const recovery = new Recovery(this.context, clock);
    const isExpected = recovery.mayHealEarly && test.records.find(key);
    while (isExpected && clock.elapsed() < SIDE_LOCATOR_MS) {
      if (await this.ask(recovery, 'whileWaiting')) return true;
      await pause(CHECK_MS);
    }
    return false;
  }

  private async ask(recovery: Recovery, moment: 'beforeDispatch' | 'whileWaiting'): Promise<boolean> {
    const healed = await (await recovery.early((watch) => watch[moment]?.()))?.();
    for (const diagnosis of recovery.heals)
      this.context.test.effects.hold(this.context, this.listener, diagnosis, now());
    this.selector = healed?.selector ?? this.selector;
    return healed !== undefined;
  }
}

/**
 * A comparison of screenshots that takes its masks as they are at each dispatch. A mask that finds nothing may have
 * nothing to hide, so it is healed only once the screenshots have differed.
 */
export function withMasks(step: Step, masks: SideLocator[]): Step {
  const perform = async (selector: string, timeout: number | undefined): Promise<Outcome> => {
    await Promise.all(masks.map((mask) => mask.useKnownHeal()));
    const outcome = await step.perform(selector, timeout);
    if (!outcome.ok && outcome.type !== 'other') return outcome;
    const mend = async (mask: SideLocator): Promise<boolean> => !(await mask.record()) && !outcome.ok && mask.heal();
    return (await Promise.all(masks.map(mend))).includes(true) ? step.perform(selector, undefined) : outcome;
  };
  return { ...step, perform };
}
