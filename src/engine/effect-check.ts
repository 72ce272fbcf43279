import type { Runs } from '../effects/comparison.js';
import { describeEffect } from '../effects/describe-effect.js';
import { factsOf } from '../effects/effect.js';
import { type Departure, findDeparture } from '../effects/find-departure.js';
import type { Exchange } from '../effects/observe.js';
import { isSameRequest } from '../effects/paths.js';
import type { Diagnosis } from '../events/finding.js';
import { leadsToAction } from './detector.js';
import { CHECK_MS, now, pause } from './pause.js';
import { type Outcome, type StepContext, type StepListener, safely, type TestContext } from './step.js';
import { type Heal, takeBack } from './take-back.js';

const PATIENCE_MS = 1500; // For an effect that is late, beyond the time that it had on the green run.
/** Before the test ends or leaves its page: for the answers that the green run did not wait for, and for what follows them. */
const LAST_WAIT_MS = { write: 3000, read: 500, after: 100 };

/** Rule "same effect": from its first heal or remedy on, a test is held to its baseline. */
export class EffectCheck {
  /** Set once a heal has been taken back. The test must fail with it, even if it catches it. */
  error: Error | undefined;
  private readonly heals: Heal[] = [];
  /** The actions that have been dispatched, each with the number of those that had passed before it. */
  private readonly indexes = new WeakMap<object, number>();
  private hasKept = false;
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
    const opening = timeline.take(driver);
    const isLeaving = step.mode === 'navigate';
    if (this.isHolding && isReady) {
      const error = await safely(test, 'effect', this.check(test, isLeaving, context));
      const finish = (): never => {
        throw error;
      };
      if (error) return { ok: false, type: 'taken-back', message: error.message, mayHaveActed: false, finish };
    } else if (isLeaving && timeline.isUnseen) await safely(test, 'effect', timeline.lookLast());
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
    if (this.hasUnchecked) await safely(test, 'effect', this.check(test, true));
    this.isChanged = false;
    this.hasKept = !this.error;
    return this.error;
  }

  /** What a heal's finding says of its effect, once the test has kept to its baseline. */
  evidenceFor(diagnosis: Diagnosis, test: TestContext): string | undefined {
    const heal = this.hasKept ? this.heals.find((next) => next.diagnosis === diagnosis) : undefined;
    return heal && describeEffect(test.baseline.runs(), heal.from);
  }

  /** The time that it takes is not the test's. */
  private async check(test: TestContext, isLast: boolean, next?: StepContext): Promise<Error | undefined> {
    const began = now();
    const { stepBudget } = test.settings;
    test.clock.extend(stepBudget + PATIENCE_MS);
    try {
      const departure = await this.settle(test, isLast, began + stepBudget);
      if (!departure || (departure.mayPass && next && (await isTriedAgain(next)))) return undefined;
      const culprit = this.heals.findLast(({ from }) => from <= departure.index) as Heal;
      const isAlike = ({ context, diagnosis }: Heal): boolean =>
        context.step.selector === culprit.context.step.selector && diagnosis.class === culprit.diagnosis.class;
      this.error = takeBack(this.heals.find(isAlike) ?? culprit, await test.baseline.fitToShow(departure));
      return this.error;
    } finally {
      test.clock.extend(Math.round(now() - began) - stepBudget - PATIENCE_MS);
    }
  }

  /** Waits for what is missing, and gives the departure that stands then. */
  private async settle(test: TestContext, isLast: boolean, deadline: number): Promise<Departure | undefined> {
    const { timeline, baseline } = test;
    const from = Math.min(...this.heals.map((heal) => heal.from));
    const began = now();
    let lastBusy = isLast ? began : Number.NEGATIVE_INFINITY;
    if (from >= timeline.length) return undefined;
    for (;;) {
      await timeline.look({ isWhole: true });
      const runs = baseline.runs();
      const departure = findDeparture(runs, from);
      if (departure && !departure.mayPass) return departure;
      const underWay = runs.run
        .slice(from)
        .flatMap(({ exchanges }) => exchanges.filter((it) => timeline.isUnderWay(it)));
      const isAwaited = (exchange: Exchange): boolean =>
        wasAnsweredByNow(runs, exchange) ||
        (departure !== undefined && runs.run.at(-1)?.exchanges.includes(exchange) === true) ||
        (isLast && now() - began < LAST_WAIT_MS[exchange.calls.some(({ isWrite }) => isWrite) ? 'write' : 'read']);
      if (underWay.some(isAwaited)) lastBusy = now();
      const end = departure ? Math.max(began, lastBusy, dueAt(runs)) + PATIENCE_MS : lastBusy + LAST_WAIT_MS.after;
      if (now() >= Math.min(end, deadline)) return departure;
      timeline.noteDelay(now());
      await pause(CHECK_MS);
    }
  }
}

/** When the latest action has had the time that it had on the green run. */
const dueAt = ({ run, baseline, places }: Runs): number =>
  (run.at(-1)?.action.passedAt ?? 0) + (baseline[places.at(-1) ?? -1]?.ms ?? 0);

/** Whether the green run had the answer to this write before its next action. */
function wasAnsweredByNow({ baseline, places }: Runs, { calls }: Exchange): boolean {
  const answers = factsOf(baseline[places.at(-1) ?? -1] ?? { facts: [] }, 'answer');
  return answers.some(({ of = '', runs }) => !runs && calls.some(({ line }) => isSameRequest(of, line)));
}

/** A test that repeats an action until it has its effect is judged after the last time. */
const isTriedAgain = async (next: StepContext): Promise<boolean> =>
  !next.test.baseline.effectOf(next) && (await next.step.callSite()).retried;
