import type { Look } from '../dom/capture.js';
import type { RecordKey } from '../events/memory-entry.js';
import { splitAtFrame } from '../selector/units.js';
import type { Advisor } from './advisor.js';
import type { Driver } from './driver.js';
import type { GreenRecord } from './records.js';
import type { Failure, Step } from './step.js';
import type { TestContext } from './test-context.js';

/** A step, where and in which test it runs. */
export interface Site {
  step: Step;
  key: RecordKey;
  driver: Driver;
  test: TestContext;
}

/** A step in trouble, at one moment. It is made anew after each remedy. */
export interface Situation extends Site {
  /** The step's selector, or its replacement if it has been healed already. */
  selector: string;
  failure: Failure;
  /** What the selector finds now. */
  look: Look;
  record: GreenRecord | undefined;
  /** The step has not been dispatched, or has ended, so it can be given another selector. */
  canRetarget: boolean;
  timeoutIsRequired: boolean;
  /** How long the step has taken so far. */
  elapsed(): number;
  /** What is left of the step's budget. */
  timeLeft(): number;
  advisor(): Promise<Advisor | undefined>;
}

export const NOTHING: Look = { count: 0, visible: false, print: '' };

/** Whether the step could go through now. Nothing is dispatched to find out. */
export async function wouldPass({
  step,
  selector,
  driver,
}: Pick<Situation, 'step' | 'selector' | 'driver'>): Promise<boolean> {
  if (step.mode !== 'act') return (await step.rehearse(selector)).ok;
  const [element] = (await driver.probe(selector, 'describe'))?.elements ?? [];
  if (!element || (step.purpose.visible && !element.visible)) return false;
  if (!element.enabled && step.purpose.visible && step.purpose.need !== 'point') return false;
  return !usesPointer(step) || !(await driver.probe(selector, 'coverOf'));
}

export const usesPointer = ({ mode, purpose }: Step): boolean =>
  mode === 'act' && purpose.visible && ['click', 'point', 'check'].includes(purpose.need);

export const frameOf = ({ selector }: Pick<Situation, 'selector'>): string => splitAtFrame(selector).frame;
