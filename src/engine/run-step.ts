import type { Diagnosis } from '../events/finding.js';
import { failureFromStandIn } from './early-heals.js';
import { FailFast, GIVEN_UP } from './fail-fast.js';
import { Gate } from './gate.js';
import { within } from './pause.js';
import { Recorder } from './record.js';
import { type EarlyHeal, type Next, Recovery } from './recover.js';
import { type Failure, type Outcome, STALLED, type StepContext, type StepListener, safely } from './step.js';
import { StepClock } from './step-clock.js';
import { CHECK_MS, LAST_MOMENT_MS, LOOK_MS, SHORTEST_RETRY_MS } from './thresholds.js';

const FIRST_CHECK_MS = 150; // Most steps have passed by then, and are never watched.
const RECORDING_SHARE = 0.25; // Of the test's remaining time, so that recording never times a test out.

type State =
  /** Nothing has been dispatched. A heal that is known already may take the selector's place. */
  | { name: 'starting' }
  /** The step is at its gate or in the driver's hands. If it is watched, a sure heal may end the wait. */
  | { name: 'waiting'; gate: Gate; isWatched?: boolean }
  /** It has failed, or still waits at the test's last moment or on a settled page. The gate is held and the clock stopped. */
  | { name: 'recovering'; gate: Gate; failed?: Outcome & Failure; isHurried?: boolean }
  /** It was refused while still waiting, and is left to end as it would without us. `untold` is for if it fails. */
  | { name: 'abandoned'; gate: Gate; untold?: Diagnosis | undefined }
  | { name: 'passed'; selector: string; outcome: Outcome }
  | { name: 'ended'; outcome: Outcome };

type In<Name extends State['name']> = Extract<State, { name: Name }>;

/** Runs a step that needs its element. Each state is a method, which gives the next. */
export class StepRun {
  private readonly context: StepContext;
  private readonly clock: StepClock;
  private readonly recorder: Recorder;
  private readonly recovery: Recovery;
  private readonly hurry: FailFast | undefined;
  /** How long the step had waited when it got a heal that is new to its test. */
  private healedAfter: number | undefined;

  constructor(
    given: StepContext,
    private readonly listener: StepListener,
  ) {
    this.hurry = FailFast.of(given);
    const context = this.hurry?.context ?? given;
    this.context = context;
    this.clock = new StepClock(context.test);
    this.recorder = new Recorder(context);
    this.recovery = new Recovery(context, this.clock);
  }

  async run(): Promise<Outcome> {
    let state: State = { name: 'starting' };
    while (state.name !== 'ended') state = await this[state.name](state as never);
    return state.outcome;
  }

  private async starting(): Promise<State> {
    const outcome = this.context.test.earlyHeals.isWatching && (await failureFromStandIn(this.context));
    if (outcome) return { name: 'ended', outcome };
    const heal = this.recovery.hasLead && (await this.early('memory', (watch) => watch.beforeDispatch()));
    if (heal) return this.heal(heal);
    return {
      name: 'waiting',
      gate: new Gate(this.context, this.context.step.selector, undefined, this.recorder),
      isWatched: true,
    };
  }

  private async waiting({ gate, isWatched }: In<'waiting'>): Promise<State> {
    const { step, key, test } = this.context;
    const mayHeal = (): boolean => isWatched === true && gate.canWithdraw && this.recorder.mayHaveDrifted;
    const look = async (): Promise<{ heal?: EarlyHeal; end?: Pick<In<'recovering'>, 'failed'> }> => {
      const heal = mayHeal() ? await this.early('early heal', (watch) => watch.whileWaiting()) : undefined;
      return heal || !this.hurry ? { heal } : { end: await safely(test, 'engine', this.hurry.end(gate)) };
    };
    const ended = gate.outcome.then((outcome) => this.after(gate, outcome));
    let looking: ReturnType<typeof look> | undefined;
    for (let wait = this.recovery.hasLead ? 0 : FIRST_CHECK_MS; ; wait = CHECK_MS) {
      const event = await within(Math.min(wait, this.clock.untilLastMoment()), Promise.race([ended, looking ?? ended]));
      if (event && 'name' in event) return event;
      if (event?.heal && gate.withdraw()) {
        if (!test.heals.hintFor(step.selector, key)?.inTest) this.healedAfter = this.clock.elapsed();
        return this.heal(event.heal);
      }
      if (event?.end || this.clock.untilLastMoment() <= 0) {
        gate.hold();
        return { name: 'recovering', gate, ...event?.end, isHurried: event?.end !== undefined };
      }
      if (event) looking = undefined;
      else if (mayHeal() || this.hurry) looking ??= look();
    }
  }

  private async recovering({ gate, failed, isHurried }: In<'recovering'>): Promise<State> {
    const { step, test } = this.context;
    this.clock.stop();
    const site = await safely(test, 'call site', step.callSite());
    if (site?.handled === false && (isHurried || !site.retried)) this.hurry?.noteWaited(gate.selector);
    const recover = (): Promise<Next> =>
      this.recovery.afterFailure(gate.selector, failed ?? STALLED, failed !== undefined || gate.canWithdraw);
    const mayRetarget = gate.selector === step.selector && site?.handled === false && (failed || gate.canWithdraw);
    const lastLook = mayRetarget && this.early('early heal', (watch) => watch.onFailure(site.retried), failed);
    const heal = lastLook && (await this.clock.inTime(lastLook));
    if (heal && (failed || gate.withdraw())) return this.heal(heal);
    // Rule "swallowed failure": that is not even diagnosed, and neither is an attempt that the test will repeat.
    const next =
      site?.handled === false && !site.retried ? await this.clock.inTime(safely(test, 'engine', recover())) : undefined;
    if (next && next.go !== 'fail') {
      if (next.go === 'retry' && (failed || (next.selector !== gate.selector && gate.withdraw())))
        return this.retry(next.selector);
      this.clock.resume('healed');
      if (next.go === 'finish') return { name: 'passed', selector: gate.selector, outcome: next.outcome };
      gate.release();
      return { name: 'waiting', gate };
    }
    if (isHurried) return this.giveUp(gate, failed, next?.diagnosis);
    gate.open();
    // The driver needs a moment to log what it is waiting for, before the test's time is taken back.
    const late = failed ? undefined : await within(LAST_MOMENT_MS, gate.outcome);
    if (next && !late?.ok) this.listener.found(next.diagnosis);
    this.clock.resume(failed ? 'failed' : 'stalled');
    return failed ? { name: 'ended', outcome: failed } : { name: 'abandoned', gate };
  }

  /** Ends a hurried step that nothing has helped, unless it goes through by itself now. */
  private async giveUp(gate: Gate, failed: Outcome | undefined, diagnosis: Diagnosis | undefined): Promise<State> {
    const wasUnderWay = !gate.canWithdraw;
    gate.release();
    const late = await within(0, gate.outcome);
    const isOver = !late && (wasUnderWay || gate.withdraw());
    if (diagnosis && isOver) this.listener.found(diagnosis);
    this.clock.resume('failed');
    return isOver ? { name: 'ended', outcome: failed ?? GIVEN_UP } : { name: 'abandoned', gate, untold: diagnosis };
  }

  private async abandoned({ gate, untold }: In<'abandoned'>): Promise<State> {
    const outcome = await gate.outcome;
    if (untold && !outcome.ok) this.listener.found(untold);
    return outcome.ok ? { name: 'passed', selector: gate.selector, outcome } : { name: 'ended', outcome };
  }

  private async passed({ selector, outcome }: In<'passed'>): Promise<State> {
    const { step, test } = this.context;
    if (step.mode === 'act') test.entries.note(this.context, selector);
    const isHealed = selector !== step.selector;
    for (const heal of this.recovery.heals) {
      // The element came by itself while its replacement was being worked out.
      if (isHealed || !heal.replacement) this.listener.found(heal);
    }
    const healed = { context: this.context, listener: this.listener, outcome };
    if (isHealed && this.healedAfter !== undefined) test.earlyHeals.watch(healed, this.healedAfter);
    else if (isHealed) test.earlyHeals.reuse(healed);
    if (isHealed || !step.selector) return { name: 'ended', outcome };
    this.listener.worked();
    if (this.recorder.isSpent) {
      test.seen.add(selector);
      return { name: 'ended', outcome };
    }
    const record = async (): Promise<void> => {
      if (step.mode === 'read' && !(await this.recorder.confirm())) await this.recorder.look();
      const warning = await this.recorder.keep();
      if (warning) this.listener.found(warning);
    };
    step.turn.records();
    await within(Math.min(LOOK_MS, RECORDING_SHARE * test.clock.left()), safely(test, 'record', record()));
    return { name: 'ended', outcome };
  }

  private after(gate: Gate, outcome: Outcome): State {
    if (outcome.ok) return { name: 'passed', selector: gate.selector, outcome };
    return this.context.driver.isClosed() ? { name: 'ended', outcome } : { name: 'recovering', gate, failed: outcome };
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
    return { name: 'waiting', gate: new Gate(this.context, selector, isBound ? rest : undefined) };
  }
}
