import type { Diagnosis } from '../events/finding.js';
import type { DriftHeal } from '../relocate/drift-heal.js';
import { Attempt, LOOK_MS } from './attempt.js';
import { EarlyHealer } from './early-healer.js';
import { healFromMemory } from './heal-from-memory.js';
import { now, within } from './pause.js';
import { Recorder } from './recorder.js';
import type { Site } from './situation.js';
import type { Failure, Outcome } from './step.js';
import { type Next, Treatment } from './treatment.js';

export interface StepListener {
  /** The step passed with its selector as written. */
  worked(): void;
  found(diagnosis: Diagnosis): void;
}

/** A step with no timeout of its own is diagnosed this long before the test's would end it. */
const LAST_MOMENT_MS = 150;
/** Beyond the step's budget, for the diagnosis of what could not be repaired. */
const DIAGNOSIS_MS = 20_000;
const FIRST_CHECK_MS = 60;
const CHECK_MS = 50;
const STALLED: Failure = {
  type: 'stalled',
  message: 'The step was still waiting when the test ran out of time.',
  mayHaveActed: false,
};

type Event = { ended: Outcome } | { early: DriftHeal } | { stalled: true };

/** Runs a step that waits for its element: dispatch, watch, diagnose, remedy, and dispatch what is left to do. */
export class StepRun {
  private readonly startedAt = now();
  private readonly recorder: Recorder;
  private readonly treatment: Treatment;
  /** What has been added to the test's timeout. */
  private lent = 0;
  private isRefused = false;

  constructor(
    private readonly site: Site,
    private readonly listener: StepListener,
  ) {
    this.recorder = new Recorder(site);
    this.treatment = new Treatment(site, this.startedAt);
  }

  async run(): Promise<Outcome> {
    const { step, test, key } = this.site;
    const mayBeEarly =
      step.selector !== '' && test.settings.mode === 'on' && !test.settings.disable.includes('locator-drift');
    const hint = mayBeEarly ? test.heals.hintFor(step.selector, key) : undefined;
    const remembered = hint && (await this.safely('memory', healFromMemory(this.site, hint)));
    let attempt = remembered
      ? await this.healEarly(remembered)
      : new Attempt(this.site, step.selector, undefined, this.recorder);
    // An action is confirmed at its gate, and a read beside its dispatch.
    if (step.mode === 'read' && step.selector && !remembered) void this.safely('record', this.recorder.confirm());
    let early = mayBeEarly && !remembered ? new EarlyHealer(this.site, this.treatment, hint) : undefined;
    for (;;) {
      const event = await this.watch(attempt, early, hint ? 0 : FIRST_CHECK_MS);
      early = undefined;
      if ('early' in event) attempt = await this.healEarly(event.early);
      else if ('ended' in event && event.ended.ok) return this.passed(event.ended, attempt);
      else {
        const next = await this.afterFailure(attempt, 'ended' in event ? event.ended : undefined);
        if (!(next instanceof Attempt)) return next.ok ? this.passed(next, attempt) : next;
        attempt = next;
      }
    }
  }

  private async watch(attempt: Attempt, early: EarlyHealer | undefined, firstCheck: number): Promise<Event> {
    const ended = attempt.outcome.then((outcome) => ({ ended: outcome }));
    const { clock } = this.site.test;
    let trying: Promise<{ tried: DriftHeal | undefined }> | undefined;
    for (let wait = firstCheck; ; wait = CHECK_MS) {
      const untilLastMoment = this.isRefused ? Number.POSITIVE_INFINITY : clock.left() - LAST_MOMENT_MS;
      const event = await within(Math.min(wait, untilLastMoment), Promise.race([ended, ...(trying ? [trying] : [])]));
      if (event && 'ended' in event) return event;
      if (event?.tried && attempt.withdraw()) return { early: event.tried };
      if (!this.isRefused && clock.left() <= LAST_MOMENT_MS) return { stalled: true };
      if (event) trying = undefined;
      else if (early && attempt.canWithdraw && this.recorder.mayHaveDrifted)
        trying ??= this.safely('early heal', early.try()).then((tried) => ({ tried }));
    }
  }

  private async healEarly({ found, applied }: DriftHeal): Promise<Attempt> {
    const { step } = this.site;
    const selector = (await this.treatment.adopt(found, 'relocate', applied)) ?? step.selector;
    this.lend(now() - this.startedAt);
    return this.retry(selector, step.purpose.asserts && step.timeout > 0 && (await step.callSite()).timeoutIsRequired);
  }

  private retry(selector: string, timeoutIsRequired: boolean): Attempt {
    const rest = Math.max(100, Math.round(this.site.step.timeout - (now() - this.startedAt)));
    return new Attempt(
      this.site,
      selector,
      timeoutIsRequired && this.site.step.timeout > 0 ? rest : undefined,
      undefined,
    );
  }

  /** Gives the attempt to go on with, or the step's final outcome. With no `outcome`, the attempt is still waiting. */
  private async afterFailure(attempt: Attempt, outcome: Outcome | undefined): Promise<Attempt | Outcome> {
    const { step, test, driver } = this.site;
    if (outcome && (this.isRefused || driver.isClosed())) return outcome;
    const failure = outcome && !outcome.ok ? outcome : STALLED;
    const [lentBefore, failedAt] = [this.lent, now()];
    this.lend(this.lent + test.settings.stepBudget + DIAGNOSIS_MS);
    const resume = attempt.hold();
    const site = await this.safely('call site', step.callSite());
    const treating =
      site?.handled === false
        ? this.treatment.treat(attempt.selector, failure, outcome !== undefined || attempt.canWithdraw)
        : undefined;
    const next: Next | undefined =
      treating && (await within(test.settings.stepBudget + DIAGNOSIS_MS - 1000, this.safely('engine', treating)));
    // The gate opens a tick later, so what follows can still withdraw the attempt.
    resume();

    if (next && next.go !== 'fail') {
      this.lend(now() - this.startedAt);
      if (next.go === 'finish') return next.outcome;
      const { selector } = next;
      const isReplaced = outcome !== undefined || (selector !== attempt.selector && attempt.withdraw());
      return isReplaced ? this.retry(selector, site?.timeoutIsRequired === true) : attempt;
    }
    this.isRefused = true;
    attempt.release();
    // Playwright needs a moment to log what it is waiting for, before the test's time is taken back.
    const late = outcome ? undefined : await within(LAST_MOMENT_MS, attempt.outcome);
    if (next && !late?.ok) this.listener.found(next.diagnosis);
    // A step that failed by itself leaves the test the time that the diagnosis took; one that stalled times out.
    this.lend(outcome ? lentBefore + now() - failedAt : 0);
    return outcome ?? attempt;
  }

  private async passed(outcome: Outcome, attempt: Attempt): Promise<Outcome> {
    const { step, test } = this.site;
    if (step.mode === 'act') test.entries.note(this.site, attempt.selector);
    const isHealed = attempt.selector !== step.selector;
    for (const heal of this.treatment.heals) {
      // The element came by itself while its replacement was being worked out.
      if (isHealed || !heal.replacement) this.listener.found(heal);
    }
    if (isHealed || !step.selector) return outcome;
    this.listener.worked();
    const record = async (): Promise<void> => {
      if (step.mode === 'read' && !(await this.recorder.confirm())) await this.recorder.look();
      const warning = await this.recorder.keep();
      if (warning) this.listener.found(warning);
    };
    await within(Math.min(LOOK_MS, test.clock.left() / 4), this.safely('record', record()));
    return outcome;
  }

  /** Sets how much this step has added to the test's timeout, in all. */
  private lend(ms: number): void {
    this.site.test.clock.extend(Math.round(ms) - this.lent);
    this.lent = Math.round(ms);
  }

  private safely<Value>(part: string, work: Promise<Value>): Promise<Value | undefined> {
    return work.catch((error: unknown) => {
      this.site.test.degraded(part, error);
      return undefined;
    });
  }
}
