import type { Handling } from '../../engine/handlings.js';
import { runStep } from '../../engine/run-step.js';
import type { CallSite, Outcome, Step, StepContext, StepListener } from '../../engine/step.js';
import type { RecordKey } from '../../events/memory-entry.js';
import type { Purpose } from '../../match/question.js';
import type { CallContext } from './call-context.js';
import { failed, UNQUEUED } from './outcome.js';
import type { Polling } from './polling.js';
import { expectedHandling, purposeOf } from './purpose.js';
import type { Usage } from './usage.js';

/** A call of the test's that finds an element or a list, and changes nothing. */
export interface SearchCall {
  /** Such as `findElement` or `waitForDisplayed`. */
  action: string;
  selector: string;
  /**
   * A `search` fails if it finds nothing, while to a `query` that is an answer. A `wait` may be made for the sake of the
   * next search, and a `check` is an assertion.
   */
  kind: 'search' | 'query' | 'wait' | 'check';
  isList: boolean;
  usage: Usage;
  /** For how long it waits; 0 for no end, or for no wait that we know of. */
  timeout: number;
  timeoutIsRequired: boolean;
  /** What the call itself says of its step. The rest is told by what the test does with the result. */
  stated?: Partial<Pick<Step, 'mode' | 'countsHidden' | 'expected' | 'waitsForReach'>> & { purpose?: Partial<Purpose> };
  /** It counts among the uses of its locator, but is neither recorded nor healed. */
  isOnlyCounted?: boolean;
  /** The wait in whose condition it is made. */
  polling?: Polling | undefined;
  /** Gives `undefined` if the page cannot answer, and the error of an alert that it has dismissed. */
  quickLook(): Promise<QuickLook | Error | undefined>;
  /** The framework's own call, with the test's selector or a healed one. It ends once it is not wanted. */
  send(selector: string, timeout: number | undefined, isWanted: () => boolean): Promise<Outcome>;
  /** The same, with no wait. */
  rehearse(selector: string): Promise<Outcome>;
}

/** What a search finds as it starts. On a green run, that is all that is asked. */
export interface QuickLook {
  hasMatch: boolean;
  isAsRecorded(fingerprint: string): boolean;
}

const HANDLED: CallSite = { handled: true, retried: false, timeoutIsRequired: false };

/** One search of the test's, as a step of the engine. */
export class Search {
  private quickLook: QuickLook | undefined;
  private key!: RecordKey;
  private dispatches = 0;
  private isDone = false;
  /** The selector that gave the result. */
  private used: string;
  private expected: Handling | undefined;
  private purpose: Purpose | undefined;
  private site: Promise<CallSite> | undefined;

  constructor(
    private readonly callContext: CallContext,
    private readonly call: SearchCall,
  ) {
    this.used = call.selector;
  }

  run(): Promise<{ outcome: Outcome; used: string }> {
    const { driver, test } = this.callContext;
    const { polling, usage, selector } = this.call;
    return driver.during(async () => {
      // Rule "own failure". A search changes nothing, so it can be sent again.
      const outcome = await this.asStep().catch((error: unknown) => {
        test.degraded('engine', error);
        return this.perform(selector);
      });
      this.dispatches++;
      if (polling && !outcome.ok) polling.cameUpEmpty = true;
      usage.isAbsent = !outcome.ok;
      return { outcome, used: this.used };
    });
  }

  private async asStep(): Promise<Outcome> {
    const { callContext } = this;
    const { driver, test, running, stack } = callContext;
    const { selector, kind, polling, usage, isOnlyCounted } = this.call;
    const addedBefore = driver.addedMs;
    const quickLook = await this.call.quickLook();
    if (quickLook instanceof Error) return failed(quickLook);
    if (!quickLook) return this.perform(selector);
    this.quickLook = quickLook;

    // All the polls of a wait are one step, which is recorded when it first finds something.
    const polled = polling?.keys.get(selector);
    this.key = polled ?? test.records.nextKey(selector, driver);
    polling?.keys.set(selector, this.key);
    usage.key = this.key;
    usage.follow(driver, selector, kind === 'wait');
    test.records.handlings.note(this.key, () => usage.handling);
    if (isOnlyCounted || (polled && test.seen.has(selector))) return this.perform(selector);

    const step = this.toStep(this.call.stated?.mode ?? ((await this.isAbsence()) ? 'absence' : 'read'));
    // A query and a last poll may have found what the test wants, so nothing is done to the page for those.
    const onlyRelocates = kind === 'query' || polling?.isLastTry;
    const detectors = test.detectors
      .filter((next) => !onlyRelocates || next.class === 'locator-drift')
      // Only a check for absence is known to have passed on nothing.
      .map((detector) => (this.call.stated?.mode === 'absence' ? detector : { ...detector, warn: undefined }));
    const context: StepContext = { step, driver, key: this.key, test: { ...test, detectors } };
    step.perform = running.timed(context, polling || kind === 'wait' || kind === 'check' ? 'check' : 'read', stack);
    let hasFinding = false;
    const told = running.listenTo(context, callContext, kind === 'query');
    const found: StepListener['found'] = (diagnosis) => {
      hasFinding = true;
      if (polling && diagnosis.outcome === 'healed') polling.hasHealed = true;
      told.found(diagnosis);
    };
    const outcome = await runStep(context, { ...told, found });
    // Recording must not make a test run out of time.
    if (!hasFinding) test.clock.extend(Math.round(driver.addedMs - addedBefore));
    return outcome;
  }

  /** Rule "absence": whether the test may be content with finding nothing, so that only its own earlier heals apply. */
  private async isAbsence(): Promise<boolean> {
    const { heals } = this.callContext.test;
    const isQuery = this.call.kind === 'query';
    if (this.quickLook?.hasMatch) return false;
    if (!isQuery && this.handling === 'absence') return true;
    if (!heals.hasOwn) return false;
    const hint = heals.hintFor(this.call.selector, this.key);
    return (isQuery && hint?.inTest === true && !hint.element) || (await this.callSite()).handled;
  }

  private get handling(): Handling {
    this.expected ??= expectedHandling(
      this.call.usage.announced,
      this.callContext.test.records.handlings.recorded(this.key),
    );
    return this.expected;
  }

  private toStep(mode: Step['mode']): Step {
    const { action, selector, isList, timeout, stated, rehearse } = this.call;
    const purpose = (): Purpose => {
      const [target] = this.callContext.test.records.find(this.key)?.targets ?? [];
      this.purpose ??= { ...purposeOf(this.handling, !isList && target?.visible !== false), ...stated?.purpose };
      return this.purpose;
    };
    return {
      ...{ ...stated, action, mode, timeout, selector, list: isList, strict: !isList, takesFirst: !isList },
      // Only a step in trouble asks, since the answer is in the record.
      get purpose(): Purpose {
        return purpose();
      },
      perform: (next, shorter) => this.perform(next, shorter),
      findsUnchanged: (fingerprint) => this.quickLook?.isAsRecorded(fingerprint) === true,
      rehearse,
      ticket: UNQUEUED,
      isDone: () => this.isDone,
      callSite: () => this.callSite(),
    };
  }

  private async perform(selector: string, timeout?: number): Promise<Outcome> {
    const dispatch = ++this.dispatches;
    const isWanted = (): boolean => dispatch === this.dispatches;
    this.used = selector;
    const outcome = await this.call.send(selector, timeout, isWanted);
    this.isDone ||= outcome.ok && isWanted();
    return outcome;
  }

  private callSite(): Promise<CallSite> {
    this.site ??= this.readSite();
    return this.site;
  }

  private async readSite(): Promise<CallSite> {
    const { stack, test } = this.callContext;
    const { polling, kind, selector, timeoutIsRequired } = this.call;
    if (kind === 'query') {
      const recorded = test.records.handlings.recorded(this.key) ?? 'absence';
      // Finding nothing shows a stale locator only where the green run found something, and this run has not.
      if (recorded === 'absence' || test.seen.has(selector) || polling?.isLastTry === false) return HANDLED;
      // In a wait that has timed out, the branch that this answer took was the wrong one.
      if (!polling && (await stack.decidesBranch())) return HANDLED;
    }
    const sites = polling ? [polling.stack.site(), ...(polling.isLastTry ? [] : [stack.site(true)])] : [stack.site()];
    const all = await Promise.all(sites);
    const handled = all.some((site) => site.handled);
    const isPolledAgain = polling?.outlastsErrors === true && !polling.isLastTry;
    const retried = !handled && (isPolledAgain || all.some((site) => site.retried));
    return { handled, retried, timeoutIsRequired: timeoutIsRequired || polling !== undefined };
  }
}
