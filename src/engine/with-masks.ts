import type { SideLocator } from './side-locator.js';
import type { Outcome, Step } from './step.js';

/**
 * A comparison of screenshots that takes its masks as they are at each dispatch. A mask that finds nothing may have
 * nothing to hide, so it is healed only once the pictures have differed.
 */
export function withMasks(step: Step, masks: SideLocator[]): Step {
  const perform = async (selector: string, timeout: number | undefined): Promise<Outcome> => {
    await Promise.all(masks.map((mask) => mask.recall()));
    const outcome = await step.perform(selector, timeout);
    if (!outcome.ok && outcome.type !== 'other') return outcome;
    const mend = async (mask: SideLocator): Promise<boolean> => !(await mask.record()) && !outcome.ok && mask.heal();
    return (await Promise.all(masks.map(mend))).includes(true) ? step.perform(selector, undefined) : outcome;
  };
  return { ...step, perform };
}
