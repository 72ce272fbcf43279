import type { FramePath } from '../driver/driver.js';
import type { Look } from '../driver/look.js';
import { describeMatch } from '../driver/questions.js';
import type { Diagnosis, FailureClass } from '../events/finding.js';
import { withLineage } from '../match/element-record.js';
import { nameElement, nameElements } from '../match/name-element.js';
import type { Reason, Withheld } from '../reasons/reason.js';
import { splitAtFrame } from '../selector/locator.js';
import type { Advisor } from './advisor.js';
import type { GreenRecord } from './green-record.js';
import type { KnownHeal } from './known-heals.js';
import type { Failure, Outcome, Step, StepContext } from './step.js';
import type { StepClock } from './step-clock.js';
import type { PassedAction } from './tries.js';

/** Recognises one class of failure. Detecting only looks: the page changes when the engine applies a remedy. */
export interface Detector {
  class: FailureClass;
  /** It is one of the moves of `repair`, which rest on the baseline, so that a step need not have its whole time first. */
  isMove?: boolean;
  /** For a step that has failed, or is about to run out of time. */
  detect(situation: Situation): Promise<Detection | undefined>;
  /** For a step that is starting. Every green step pays for this call. */
  watch?(context: StepContext, stepState: StepState): Watch | undefined;
  /** For a check that has passed on finding nothing. */
  warn?(context: StepContext): Promise<Diagnosis | undefined>;
}

/** Looks for a remedy so sure that the step need not fail first. */
export interface Watch {
  /** A remedy is known from earlier, so it is worth asking at once. */
  readonly hasLead?: boolean;
  beforeDispatch?(): Promise<Detection | undefined>;
  /** Asked again and again, while the step can still be given another selector. */
  whileWaiting?(): Promise<Detection | undefined>;
  /** Asked again and again once an action has been dispatched with this selector. Its remedy runs beside that action. */
  whileActing?(selector: string): Promise<Detection | undefined>;
  /** Asked once more, before any detector. For a step that the test retries, none is asked afterwards. */
  onFailure?(isRetried: boolean): Promise<Detection | undefined>;
}

/** What a watch may ask the engine about its step. */
export interface StepState {
  elapsed(): number;
  situation(): Promise<Situation>;
  /** Whether the policy would allow a remedy, so that none is worked out in vain. */
  allows(remedy: Pick<Remedy, 'isFromThisTest'>): Promise<boolean>;
}

type Details = Partial<
  Pick<
    Diagnosis,
    | 'by'
    | 'confidence'
    | 'replacement'
    | 'suggestion'
    | 'comparison'
    | 'proposal'
    | 'renames'
    | 'guess'
    | 'appEdit'
    | 'changesExpectation'
  >
>;

export interface Detection extends Details {
  /** What has changed in the app, as one sentence. */
  problem: string;
  /** Sentences on how that is known. */
  evidence?: string[];
  /** What the user can do about it, if there is something particular. */
  advice?: string | undefined;
  /** The problem in words that hold for every step that it stops, if it is not about this step alone. */
  sharedCause?: string;
  /** What may be done about it, best first. */
  remedies: Remedy[];
  withheld?: Withheld;
  /** The element that the report's screenshot should outline. */
  shows?: number;
  /** The app is not answering, which counts towards the circuit breaker. */
  appIsDown?: boolean;
  /** It only brings a suggestion, and another detector is to say what is wrong. */
  isAside?: boolean;
  /** It is about this earlier action, and not about the step. What its remedy sets off is that action's effect. */
  earlier?: Pick<PassedAction, 'context' | 'listener'>;
}

export type Found = Detection & { class: FailureClass };

export interface Remedy {
  name: string;
  /** What it would do, for `observe`. */
  plan: string;
  /** It spends time waiting, so an open circuit breaker stops it. */
  waits?: boolean;
  /** Only trying it shows whether the problem is real, so without a try nothing is claimed. */
  tentative?: boolean;
  /** Only `repair` may try it. */
  isTry?: boolean;
  /** It does the step's own job in another way, so what it sets off is the step's effect. */
  standsIn?: boolean;
  /** It repeats a heal that this very test has made. */
  isFromThisTest?: boolean;
  apply(): Promise<Applied>;
}

export type Applied =
  /** `moot`: this problem went away by itself, and the step fails for another reason. */
  | { worked: false; why: Reason; moot?: boolean }
  | (Details & {
      worked: true;
      /** What was done, as a sentence. */
      did: string;
      /** To be remembered if the test passes. */
      heal?: KnownHeal;
      /** The remedy has settled the step, and this is its outcome. */
      outcome?: Outcome;
    });

/** A step in trouble, at one moment. It is made anew after each remedy. */
export interface Situation extends StepContext {
  /** The step's selector, or its replacement if it has been healed already. */
  selector: string;
  failure: Failure;
  /** What the selector finds now. */
  look: Look;
  record: GreenRecord | undefined;
  /** The step has not been dispatched, or has ended, so it can be given another selector. */
  canRetarget: boolean;
  timeoutIsRequired: boolean;
  clock: Pick<StepClock, 'elapsed' | 'budgetLeft' | 'aside'>;
  advisor(): Promise<Advisor | undefined>;
}

export const NOTHING: Look = { count: 0, visible: false, fingerprint: '' };

/** Whether the step could go through now. Nothing is dispatched to find out. */
export async function wouldPass({ step, selector, driver }: Situation): Promise<boolean> {
  if (step.mode !== 'act') return (await step.rehearse(selector)).ok;
  const [element] = (await describeMatch(driver, selector))?.elements ?? [];
  if (!element || (step.purpose.visible && !element.visible)) return false;
  if (!element.enabled && step.purpose.visible && step.purpose.need !== 'point') return false;
  return !usesPointer(step) || !(await driver.layers?.over(selector));
}

/** The step's element as a user would name it, or else its locator. */
export async function nameOfTarget({ driver, selector, record, test }: Situation): Promise<string> {
  if (record) return nameElements(record.targets, record.count);
  const seen = await describeMatch(driver, selector);
  const [element] = seen ? withLineage(seen, test.matchSettings.testIdAttributes) : [];
  return element ? nameElement(element) : driver.dialect.toCode(selector);
}

/** It acts on its element, or finds it for an action of the test's. */
export const leadsToAction = ({ mode, purpose }: Step): boolean =>
  mode === 'act' || (mode === 'read' && purpose.need !== 'any' && purpose.need !== 'frame');

export const usesPointer = ({ mode, purpose, waitsForReach }: Step): boolean =>
  (mode === 'act' || waitsForReach === true) && purpose.visible && ['click', 'point', 'check'].includes(purpose.need);

export const frameOf = ({ driver, selector }: Pick<Situation, 'driver' | 'selector'>): FramePath =>
  splitAtFrame(driver.dialect.parse(selector)).frame;

export const clicksTheMiddle = ({ purpose, isAimed }: Step): boolean =>
  purpose.need === 'click' && purpose.visible && !isAimed;
