import { withSwap } from '../effects/amend.js';
import { describeEffect } from '../effects/describe-effect.js';
import { NEARBY } from '../effects/effect.js';
import type { Departure } from '../effects/find-departure.js';
import type { Diagnosis } from '../events/finding.js';
import { quoted } from '../portable/text.js';
import { awaitEffects, type EffectWait } from './await-effects.js';
import { leadsToAction } from './detector.js';
import { type MeantChange, meantChange } from './meant-change.js';
import { now } from './pause.js';
import { type Outcome, type StepContext, type StepListener, safely, type TestContext } from './step.js';
import { StepClock } from './step-clock.js';
import { type Heal, takeBack } from './take-back.js';
import { finishLatestAction } from './try-moves.js';

/** Rule "same effect": from its first heal or remedy on, a test is held to its baseline. */
export class EffectCheck {
  /** Set once a heal has been taken back. The test must fail with it, even if it catches it. */
  error: Error | undefined;
  /** What `repair --expected` has taken for renamed on purpose. */
  readonly meant: MeantChange[] = [];
  private heals: Heal[] = [];
  /** The actions that have been dispatched, each with the number of those that had passed before it. */
  private readonly indexes = new WeakMap<object, number>();
  private hasKept = false;
  /** The actions before this one have kept to the baseline, and can no longer leave it. */
  private judged = 0;
  /** A heal or an action has come since the test was last judged as a whole. */
  private isChanged = false;

  get isHolding(): boolean {
    return this.heals.length > 0 && !this.error;
  }

  get hasUnchecked(): boolean {
    return this.isHolding && this.isChanged;
  }

  get hasHeals(): boolean {
    return this.heals.length > 0;
  }

  /** Reports a heal or a remedy of a step that began at `since`. */
  hold(context: StepContext, listener: StepListener, diagnosis: Diagnosis, since: number): void {
    const { step, test, key } = context;
    const { length } = test.timeline;
    const isBeforeAction = step.act !== undefined || (step.mode === 'read' && leadsToAction(step));
    const own = step.mode === 'read' ? undefined : this.indexes.get(key);
    const isAfterLoad = length === 0 || test.timeline.latest?.isLoad === true;
    const from = own ?? (isBeforeAction || isAfterLoad ? length : length - 1);
    this.heals.push({ context, listener, diagnosis, from });
    this.isChanged = true;
    test.timeline.noteDelay(since);
    listener.found(diagnosis);
  }

  /** From now on the test is held to its baseline with this change. */
  expect({ baseline }: TestContext, change: MeantChange): void {
    if (!this.meant.some(({ before }) => before === change.before)) this.meant.push(change);
    baseline.amend((effects) => withSwap(effects, change, baseline.hide));
  }

  /** A heal has been revoked, so the test did not need it. */
  release({ step }: StepContext): void {
    this.heals = this.heals.filter(({ context }) => context.step.selector !== step.selector);
  }

  /**
   * Dispatches an action or a navigation, unless the action before has left the baseline. `isReady` is `false` for one
   * whose element has not come, which is about to fail by itself.
   */
  async around(
    context: StepContext,
    selector: string,
    isReady: boolean,
    dispatch: () => Promise<Outcome>,
  ): Promise<Outcome> {
    const { step, test, driver, key } = context;
    const { timeline } = test;
    let opening = timeline.take(driver);
    const isLeaving = step.mode === 'navigate';
    const trial = isReady ? test.trial : undefined;
    if (trial?.isFailing() && !isNewStep(context)) {
      const since = now();
      await safely(test, 'engine', finishLatestAction(test));
      test.steps.noteHeld(since);
    }
    if (this.isHolding && isReady) {
      const error = await safely(test, 'effect', this.check(test, isLeaving, context));
      const finish = (): never => {
        throw error;
      };
      if (error) return { ok: false, type: 'taken-back', message: error.message, mayHaveActed: false, finish };
    } else if (isLeaving && timeline.isUnseen) await safely(test, 'effect', timeline.lookLast());
    if (trial && step.act) {
      // A move or a late answer may have changed the page since the look at this action's element.
      await driver.effects?.read(selector, { isWhole: false });
      opening = timeline.take(driver) ?? opening;
    }
    if (trial) await safely(test, 'engine', trial.tries.beforeAction(context, selector));
    this.isChanged = true;
    this.indexes.set(key, timeline.length);
    const action = timeline.begin(context, selector, opening);
    const outcome = await dispatch();
    // What the action has done at once must not seem to have come only while we waited.
    if (outcome.ok && !isLeaving && (this.isHolding || selector !== step.selector)) {
      action.passedAt = now();
      await safely(test, 'effect', timeline.look({ isWhole: false }));
    }
    if (outcome.ok) action.passedAt = now();
    return outcome;
  }

  /** For a test that has passed so far. Gives the error that it must fail with. */
  async atEnd(test: TestContext): Promise<Error | undefined> {
    if (this.hasUnchecked) {
      await safely(test, 'engine', finishLatestAction(test));
      await safely(test, 'effect', this.check(test, true));
    }
    this.isChanged = false;
    this.hasKept = !this.error;
    return this.error;
  }

  /** What a heal's finding says of its effect, once the test has kept to its baseline. */
  evidenceFor(diagnosis: Diagnosis, test: TestContext): string | undefined {
    const heal = this.hasKept ? this.heals.find((next) => next.diagnosis === diagnosis) : undefined;
    const same = heal && describeEffect(test.baseline.runs(), heal.from);
    const changes = this.meant.map(({ before, now }) => `${quoted(before)} is now ${quoted(now)}`);
    return same && changes.length > 0 ? `${same}, except that ${changes.join(' and ')}` : same;
  }

  private async check(test: TestContext, isLast: boolean, next?: StepContext): Promise<Error | undefined> {
    const from = Math.min(...this.heals.map((heal) => heal.from));
    const { length } = test.timeline;
    if (from >= length) return undefined;
    const departure = await withTimeGivenBack(test, () =>
      this.departureFrom(test, { from, judged: this.judged, isLast }),
    );
    if (!departure) this.judged = length - NEARBY;
    if (!departure || (departure.mayPass && next && (isNewStep(next) || (await isTriedAgain(next))))) return undefined;
    const culprit = this.heals.findLast((heal) => heal.from <= departure.index) as Heal;
    // Of the steps that had this heal, the first is where the test would have failed.
    const isAlike = ({ context, diagnosis }: Heal): boolean =>
      context.step.selector === culprit.context.step.selector && diagnosis.class === culprit.diagnosis.class;
    this.error = takeBack(this.heals.find(isAlike) ?? culprit, await test.baseline.fitToShow(departure));
    return this.error;
  }

  /** Under `repair --expected`, the test goes on past a request, an address or a text that looks renamed on purpose. */
  private async departureFrom(test: TestContext, wait: EffectWait): Promise<Departure | undefined> {
    for (;;) {
      const departure = await awaitEffects(test, wait);
      const swap = test.trial?.mayExpect && departure?.swap;
      const isNew = swap && !this.meant.some(({ before }) => before === swap.before);
      const meant = isNew && (await meantChange(test, swap));
      if (!meant) return departure;
      this.expect(test, meant);
    }
  }
}

async function withTimeGivenBack<Result>(test: TestContext, work: () => Promise<Result>): Promise<Result> {
  const clock = new StepClock(test);
  clock.stop();
  return work().finally(() => clock.resume('healed'));
}

/** In a run of `repair`: an action that was written since the green run may be the one that finishes the last. */
const isNewStep = (next: StepContext): boolean =>
  next.test.trial !== undefined && next.step.act !== undefined && !next.test.baseline.effectOf(next);

/** A test that repeats an action until it has its effect is judged after the last time. */
const isTriedAgain = async (next: StepContext): Promise<boolean> =>
  !next.test.baseline.effectOf(next) && (await next.step.callSite()).retried;
