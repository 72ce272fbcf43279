import type { Diagnosis } from '../events/finding.js';
import { failureFromStandIn } from './early-heals.js';
import { FailFast, GIVEN_UP, type Pause } from './fail-fast.js';
import { Gate, SHORTEST_RETRY_MS } from './gate.js';
import { CHECK_MS, LOOK_MS, within } from './pause.js';
import { Recorder } from './record.js';
import { type EarlyHeal, type Next, Recovery } from './recover.js';
import { type SideLocator, withMasks } from './side-locator.js';
import { type Failure, LEFT_OUT, type Outcome, STALLED, type StepContext, type StepListener, safely } from './step.js';
import { LAST_MOMENT_MS, StepClock } from './step-clock.js';

const FIRST_CHECK_MS = 150; // Most steps have passed by then, and are never watched.
const RECORDING_SHARE = 0.25; // Of the test's remaining time, so that recording never times a test out.

/** What only some steps have. */
export interface StepOptions {
  /** The target of a drag. */
  target?: SideLocator;
  /** The masks of a comparison of screenshots. */
  masks?: SideLocator[];
  /** The failure of a step that was dispatched without us. It may get a remedy, but never another element. */
  failed?: Outcome;
}

/** Runs a step of any kind: waits for its element, dispatches it, recovers from a failure, and records a pass. */
export async function runStep(
  given: StepContext,
  outer: StepListener,
  { target, masks, failed }: StepOptions = {},
): Promise<Outcome> {
  if (failed) return new StepRun(given, outer, failed).run();
  if (target) await target.resolve();
  const context = masks ? { ...given, step: withMasks(given.step, masks) } : given;
  const { step, test } = context;
  const { listener, end } = test.leftAlone.begin(context, outer);
  // A screenshot of the whole page has no element to wait for or to recover.
  const outcome = await (masks && !step.selector ? step.perform('', undefined) : new StepRun(context, listener).run());
  end(outcome);
  return outcome;
}

type State =
  /** Nothing has been dispatched. A heal that is known already may take the selector's place. */
  | { name: 'starting' }
  /** The step is at its gate or in the driver's hands. If it is watched, a sure heal may end the wait. */
  | { name: 'waiting'; gate: Gate; isWatched?: boolean }
  /** It has failed, or still waits when the test's time is nearly up or `repair` cuts it short. The clock is stopped. */
  | { name: 'recovering'; gate: Gate; failed?: Outcome & Failure; isCutShort?: boolean }
  /** It still waits on a page that has settled, and `repair` tries its moves. */
  | { name: 'trying'; gate: Gate; failed?: Outcome & Failure }
  /** It was refused while still waiting, and is left to end as it would without us. `ifFailed` is reported then. */
  | { name: 'abandoned'; gate: Gate; ifFailed?: Diagnosis | undefined }
  | { name: 'passed'; selector: string; outcome: Outcome }
  | { name: 'ended'; outcome: Outcome };

type In<Name extends State['name']> = Extract<State, { name: Name }>;

/** What one check on a waiting step has found. */
interface Check {
  heal?: EarlyHeal;
  /** A remedy that lets an action that is already under way go through. */
  unblock?: EarlyHeal;
  cutShort?: Pause;
}

/** Each state is a method, which gives the next. */
class StepRun {
  private readonly context: StepContext;
  private readonly clock: StepClock;
  private readonly recorder: Recorder;
  private readonly recovery: Recovery;
  private readonly failFast: FailFast | undefined;
  /** Other steps take their normal course, and we come in only once they have failed. */
  private readonly waitsForElement: boolean;
  /** How long the step had waited when it got a heal that is new to its test. */
  private healedAfter: number | undefined;
  /** For a check for absence: whether its selector found anything when it began. */
  private wasPresent: Promise<boolean | undefined> | undefined;

  constructor(
    given: StepContext,
    private readonly listener: StepListener,
    private readonly firstOutcome?: Outcome,
  ) {
    this.waitsForElement = !firstOutcome && given.step.mode !== 'absence';
    this.failFast = this.waitsForElement ? FailFast.of(given) : undefined;
    this.context = this.failFast?.context ?? given;
    this.clock = new StepClock(given.test);
    this.recorder = new Recorder(this.context, listener);
    this.recovery = new Recovery(this.context, this.clock);
  }

  async run(): Promise<Outcome> {
    let state: State = { name: 'starting' };
    while (state.name !== 'ended') state = await this[state.name](state as never);
    return state.outcome;
  }

  private async starting(): Promise<State> {
    const { context, recorder, firstOutcome } = this;
    const { step, test } = context;
    if (firstOutcome) return { name: 'waiting', gate: new Gate(context, step.selector, { outcome: firstOutcome }) };
    const outcome = test.earlyHeals.isWatching && (await failureFromStandIn(context));
    if (outcome) return { name: 'ended', outcome };
    const isAbsence = step.mode === 'absence';
    // Rule "absence": such a check takes only this test's own heals, and must not wait long for one.
    const known =
      (isAbsence ? test.heals.hasOwn : this.recovery.hasLead) &&
      this.early('memory', (watch) => watch.beforeDispatch?.());
    const heal = known && (await (isAbsence ? within(LOOK_MS, known) : known));
    if (heal) {
      const next = await this.heal(heal);
      // The test may swallow this check's failure and pass, and the patch then needs the heal here too.
      if (isAbsence) for (const diagnosis of this.recovery.heals.splice(0)) this.reportHeal(diagnosis);
      return next;
    }
    const gate = new Gate(context, step.selector, { recorder });
    if (isAbsence && !recorder.isOverLimit) this.wasPresent = this.briefly(recorder.findsAny(gate.outcome));
    return { name: 'waiting', gate, isWatched: true };
  }

  private async waiting({ gate, isWatched }: In<'waiting'>): Promise<State> {
    const { step, key, test } = this.context;
    const ended = gate.outcome.then((outcome) => this.after(gate, outcome));
    if (!this.waitsForElement) return ended;
    let checking: Promise<Check> | undefined;
    for (let wait = this.recovery.hasLead ? 0 : FIRST_CHECK_MS; ; wait = CHECK_MS) {
      const next = Promise.race([ended, checking ?? ended]);
      const event = await within(Math.min(wait, this.clock.untilLastMoment()), next);
      if (event && 'name' in event) return event;
      if (event?.heal && gate.withdraw()) {
        if (!test.heals.hintFor(step.selector, key)?.inTest) this.healedAfter = this.clock.elapsed();
        return this.heal(event.heal);
      }
      if (event?.unblock) await within(this.clock.untilLastMoment(), safely(test, 'early heal', event.unblock()));
      if (event?.cutShort || this.clock.untilLastMoment() <= 0) {
        gate.hold();
        const { failed, isFinal = true } = event?.cutShort ?? {};
        if (!isFinal) return { name: 'trying', gate, failed };
        return { name: 'recovering', gate, failed, isCutShort: event?.cutShort !== undefined };
      }
      checking = event ? undefined : (checking ?? this.check(gate, isWatched === true));
    }
  }

  private async check(gate: Gate, isWatched: boolean): Promise<Check> {
    const mayHeal = isWatched && gate.canWithdraw && this.recorder.mayHaveDrifted;
    const heal = mayHeal && (await this.early('early heal', (watch) => watch.whileWaiting?.()));
    if (heal) return { heal };
    const unblock =
      !gate.canWithdraw && (await this.early('early heal', (watch) => watch.whileActing?.(gate.selector)));
    if (unblock) return { unblock };
    return { cutShort: this.failFast && (await safely(this.context.test, 'engine', this.failFast.end(gate))) };
  }

  private async recovering({ gate, failed, isCutShort }: In<'recovering'>): Promise<State> {
    const { step, test } = this.context;
    this.clock.stop();
    const site = await safely(test, 'call site', step.callSite());
    // Rule "swallowed failure": that is not even diagnosed, and neither is an attempt that the test will repeat.
    const isUnhandled = site?.handled === false;
    const isFinal = isUnhandled && !site.retried;
    if (isFinal || (isUnhandled && isCutShort)) this.failFast?.noteWaited(gate.selector);
    const canRetarget = (): boolean => !this.firstOutcome && (failed !== undefined || gate.canWithdraw);
    const mayHealEarly = this.waitsForElement && isUnhandled && gate.selector === step.selector && canRetarget();
    const lastLook = mayHealEarly && this.early('early heal', (watch) => watch.onFailure?.(site.retried), failed);
    const heal = lastLook && (await this.clock.inTime(lastLook));
    if (heal && (failed || gate.withdraw())) return this.heal(heal);
    const recovered = isFinal && this.recovery.afterFailure(gate.selector, failed ?? STALLED, canRetarget());
    const next: Next | undefined = recovered ? await this.clock.inTime(safely(test, 'engine', recovered)) : undefined;
    if (next && next.go !== 'fail') return this.goOn(gate, next, failed !== undefined);
    if (isCutShort) return this.giveUp(gate, failed, next?.diagnosis);
    gate.open();
    // The driver needs a moment to log what it is waiting for, before the test's time is taken back.
    const late = failed ? undefined : await within(LAST_MOMENT_MS, gate.outcome);
    if (next && !late?.ok) this.listener.found(next.diagnosis);
    this.clock.resume(failed ? 'failed' : 'stalled');
    return failed ? { name: 'ended', outcome: failed } : { name: 'abandoned', gate };
  }

  private async trying({ gate, failed }: In<'trying'>): Promise<State> {
    this.clock.stop();
    const tried = this.recovery.tryMoves(gate.selector, failed ?? STALLED, gate.canWithdraw);
    const next = await this.clock.inTime(safely(this.context.test, 'engine', tried));
    if (next && next.go !== 'fail') return this.goOn(gate, next, failed !== undefined);
    this.clock.resume('failed');
    gate.release();
    return { name: 'waiting', gate, isWatched: true };
  }

  /** After a remedy. A step that has not failed goes on waiting, unless it has another selector or is settled. */
  private async goOn(gate: Gate, next: Exclude<Next, { go: 'fail' }>, hasFailed: boolean): Promise<State> {
    if (next.go === 'retry' && (hasFailed || (next.selector !== gate.selector && gate.withdraw())))
      return this.retry(next.selector);
    this.clock.resume('healed');
    if (next.go === 'finish') {
      gate.withdraw();
      return { name: 'passed', selector: gate.selector, outcome: next.outcome };
    }
    gate.release();
    return { name: 'waiting', gate };
  }

  /** Ends a step that `repair` has cut short and nothing has helped, unless it goes through by itself now. */
  private async giveUp(gate: Gate, failed: Outcome | undefined, diagnosis: Diagnosis | undefined): Promise<State> {
    const wasUnderWay = !gate.canWithdraw;
    gate.release();
    const late = await within(0, gate.outcome);
    const isOver = !late && (wasUnderWay || gate.withdraw());
    if (diagnosis && isOver) this.listener.found(diagnosis);
    this.clock.resume('failed');
    return isOver ? { name: 'ended', outcome: failed ?? GIVEN_UP } : { name: 'abandoned', gate, ifFailed: diagnosis };
  }

  private async abandoned({ gate, ifFailed }: In<'abandoned'>): Promise<State> {
    const outcome = await gate.outcome;
    if (ifFailed && !outcome.ok) this.listener.found(ifFailed);
    return outcome.ok ? { name: 'passed', selector: gate.selector, outcome } : { name: 'ended', outcome };
  }

  private async passed({ selector, outcome }: In<'passed'>): Promise<State> {
    const { context, listener } = this;
    const { step, test } = context;
    const isHealed = selector !== step.selector;
    for (const heal of this.recovery.heals) {
      // The element may have come by itself while its replacement was being worked out.
      if (isHealed || !heal.replacement) this.reportHeal(heal);
    }
    if (this.firstOutcome) return { name: 'ended', outcome };
    if (outcome === LEFT_OUT) return { name: 'ended', outcome };
    if (step.mode === 'act') test.entries.note(context, selector);
    test.trial?.tries.notePassed(context, listener, selector);
    test.records.navigation.notePassed(step);
    // A notice that the step has waited for may have gone by the next action.
    if (test.effects.isHolding && step.mode === 'read') await this.briefly(test.timeline.look({ isWhole: false }));
    const healed = { context, listener, outcome };
    if (isHealed && this.healedAfter !== undefined) test.earlyHeals.watch(healed, this.healedAfter);
    else if (isHealed) test.earlyHeals.reuse(healed);
    else if (step.mode === 'absence') await this.recordAbsence();
    else if (step.selector) await this.record();
    return { name: 'ended', outcome };
  }

  private reportHeal(diagnosis: Diagnosis): void {
    this.context.test.effects.hold(this.context, this.listener, diagnosis, this.clock.startedAt);
  }

  private async record(): Promise<void> {
    const { step, test } = this.context;
    this.listener.worked();
    if (this.recorder.isOverLimit) return void test.seen.add(step.selector);
    const record = async (): Promise<void> => {
      if (step.mode === 'read' && !(await this.recorder.confirm())) await this.recorder.look();
      await this.recorder.keep();
    };
    step.ticket.markRecording();
    await within(Math.min(LOOK_MS, RECORDING_SHARE * test.clock.left()), safely(test, 'record', record()));
  }

  /** A check that has passed on nothing draws a warning if its element is there under another name. */
  private async recordAbsence(): Promise<void> {
    const { context, listener } = this;
    context.step.ticket.markRecording();
    const wasPresent = await this.wasPresent;
    if (wasPresent) listener.worked();
    if (wasPresent !== false) return this.briefly(this.recorder.keep());
    const warnings = await this.briefly(Promise.all(context.test.detectors.map(({ warn }) => warn?.(context))));
    const warning = warnings?.find(Boolean);
    if (warning) listener.found(warning);
  }

  private after(gate: Gate, outcome: Outcome): State {
    if (outcome.ok) return { name: 'passed', selector: gate.selector, outcome };
    const isFinal = outcome.type === 'taken-back' || this.context.driver.isClosed();
    return isFinal ? { name: 'ended', outcome } : { name: 'recovering', gate, failed: outcome };
  }

  private briefly<Value>(work: Promise<Value>): Promise<Value | undefined> {
    return within(LOOK_MS, safely(this.context.test, 'record', work));
  }

  private early(part: string, ...question: Parameters<Recovery['early']>): Promise<EarlyHeal | undefined> {
    return safely(this.context.test, part, this.recovery.early(...question));
  }

  private async heal(apply: EarlyHeal): Promise<State> {
    const { selector, outcome } = await apply();
    if (!outcome) return this.retry(selector);
    this.clock.resume('healed');
    return { name: 'passed', selector, outcome };
  }

  /** Starts the step afresh after a remedy. A timeout that is a requirement goes on from where it was. */
  private async retry(selector: string): Promise<State> {
    const { step } = this.context;
    this.clock.resume('healed');
    const isBound = step.purpose.asserts && step.timeout > 0 && (await step.callSite()).timeoutIsRequired;
    const rest = Math.max(SHORTEST_RETRY_MS, Math.round(step.timeout - this.clock.elapsed()));
    const outcome = this.firstOutcome && step.perform(selector, undefined);
    return {
      name: 'waiting',
      gate: new Gate(this.context, selector, { timeout: isBound ? rest : undefined, outcome }),
    };
  }
}
