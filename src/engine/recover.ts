import type { Diagnosis, FailureClass, RemedyNote } from '../events/finding.js';
import { firstLineOf } from '../portable/errors.js';
import { type Reason, say, sayWithheld, type Withheld } from '../reasons/reason.js';
import type { Advisor } from './advisor.js';
import { savedCaseOf, screenshotOf } from './attachments.js';
import type { Applied, Detection, Detector, Found, Remedy, Situation, StepState, Watch } from './detector.js';
import { NOTHING, wouldPass } from './detector.js';
import { now, until } from './pause.js';
import { type Circumstances, forbids, type Offer, withoutUnsafeNarrowing } from './policy.js';
import { refusal } from './refusal.js';
import { type Failure, type Outcome, STALLED, type StepContext, safely } from './step.js';
import type { StepClock } from './step-clock.js';

const SETTLE_MS = 700; // For a page to show the effect of a remedy.

/** What to do next with a step that failed. */
export type Next =
  { go: 'retry'; selector: string } | { go: 'finish'; outcome: Outcome } | { go: 'fail'; diagnosis: Diagnosis };

/** No remedy has helped, and these problems still stand. */
interface Unresolved {
  situation: Situation;
  standing: Found[];
}

/** Applies an early remedy that the policy has allowed. It gives the selector to go on with, or the step's outcome on it. */
export type EarlyHeal = () => Promise<{ selector: string; outcome?: Outcome }>;

/** The only way to a heal: a detector offers a remedy, the policy allows it, and it is applied and noted. */
export class Recovery {
  /** What has worked so far. It counts as healed once the step passes. */
  readonly heals: Diagnosis[] = [];
  private readonly trail: RemedyNote[] = [];
  private readonly watches: { class: FailureClass; watch: Watch }[] = [];
  private advisor: Promise<Advisor | undefined> | undefined;

  constructor(
    private readonly context: StepContext,
    private readonly clock: StepClock,
  ) {
    for (const { class: name, watch } of context.step.selector ? context.test.detectors : []) {
      if (!watch || forbids(context, { class: name, isFromThisTest: true }, this.used())) continue;
      const stepState: StepState = {
        elapsed: () => clock.elapsed(),
        situation: () => this.situation(context.step.selector, STALLED, true),
        allows: async (remedy) => !(await this.objection({ ...remedy, class: name })),
      };
      const started = watch(context, stepState);
      if (started) this.watches.push({ class: name, watch: started });
    }
  }

  get mayHealEarly(): boolean {
    return this.watches.some(({ watch }) => watch.whileWaiting);
  }

  get hasLead(): boolean {
    return this.watches.some(({ watch }) => watch.hasLead);
  }

  async early(
    ask: (watch: Watch) => Promise<Detection | undefined> | undefined,
    failure?: Failure,
  ): Promise<EarlyHeal | undefined> {
    for (const { class: name, watch } of this.watches) {
      const detection = await ask(watch);
      const [remedy] = detection?.remedies ?? [];
      if (!detection || !remedy || (await this.objection({ ...remedy, class: name }, failure))) continue;
      return async () => {
        const applied = await this.apply({ ...detection, class: name }, remedy);
        const selector = applied.worked && detection.replacement?.selector;
        return selector ? { selector, outcome: applied.outcome } : { selector: this.context.step.selector };
      };
    }
    return undefined;
  }

  async afterFailure(selector: string, failure: Failure, canRetarget: boolean): Promise<Next> {
    const next = await this.recover(
      () => this.context.test.detectors,
      () => this.situation(selector, failure, canRetarget),
    );
    return 'go' in next ? next : { go: 'fail', diagnosis: await refusal(next.situation, next.standing, this.trail) };
  }

  /** In a run of `repair`: tries only its moves. A wait that is no step gets no other diagnosis, so it is given one if there is an edit to offer. */
  async tryMoves(selector: string, failure: Failure, canRetarget: boolean): Promise<Next | undefined> {
    const { detectors, trial } = this.context.test;
    if (!trial || trial.tries.isBusy) return undefined;
    trial.tries.isBusy = true;
    const { length } = this.heals;
    // A move may bring out an element that has been renamed too.
    const asked = (): Detector[] => detectors.filter(({ isMove }) => isMove || this.heals.length > length);
    const next = await this.recover(asked, () => this.situation(selector, failure, canRetarget)).finally(() => {
      trial.tries.isBusy = false;
    });
    if ('go' in next) return next;
    const isOfWait = selector === '' && next.standing.some(({ suggestion }) => suggestion);
    return isOfWait ? { go: 'fail', diagnosis: await refusal(next.situation, next.standing, this.trail) } : undefined;
  }

  private recover(detectors: () => readonly Detector[], observe: () => Promise<Situation>): Promise<Next | Unresolved> {
    return this.clock.spend(async () => {
      for (;;) {
        const next = await this.round(detectors(), observe);
        if (next) return next;
      }
    });
  }

  /** Asks the detectors one after another. Gives `undefined` when a remedy worked but the step has some further trouble. */
  private async round(
    detectors: readonly Detector[],
    observe: () => Promise<Situation>,
  ): Promise<Next | Unresolved | undefined> {
    const { test } = this.context;
    let situation = await observe();
    const standing: Found[] = [];
    for (const detector of detectors) {
      const detection = await safely(test, `${detector.class} detector`, detector.detect(situation));
      if (!detection) continue;
      const found = await withoutUnsafeNarrowing(situation, { ...detection, class: detector.class });
      if (found.withheld) this.noteSkipped(found, found.withheld);
      let isMoot = false;
      for (const remedy of this.ordered(found.remedies)) {
        const why = await this.objection({ ...remedy, class: found.class }, situation.failure);
        if (why) {
          this.noteSkipped(found, { remedy: remedy.name, why });
          found.withheld ??= { remedy: remedy.name, why };
          isMoot = remedy.tentative === true;
          if (why.key === 'observing' && !isMoot) return { go: 'fail', diagnosis: await this.observed(found, remedy) };
          continue;
        }
        const applied = await this.apply(found, remedy);
        if (applied.worked) return this.follow(found, applied.outcome, situation);
        found.withheld = { remedy: remedy.name, why: applied.why };
        isMoot = applied.moot === true;
        situation = await observe();
      }
      if (!isMoot) standing.push(found);
    }
    return { situation, standing };
  }

  private async objection(remedy: Offer, failure?: Failure): Promise<Reason | undefined> {
    const isHandled = !remedy.isFromThisTest && (await this.context.step.callSite()).handled;
    return forbids(this.context, remedy, { ...this.used(), isHandled, failure });
  }

  private used(): Circumstances {
    return { remedies: this.heals.length, budgetLeft: this.clock.budgetLeft() };
  }

  private async apply(found: Found, remedy: Remedy): Promise<Applied> {
    const { context, trail } = this;
    const isGesture = !remedy.waits && !found.replacement && !found.earlier && !remedy.standsIn;
    if (remedy.isTry || found.guess) await context.test.trial?.tries.begin(context.test, context.driver);
    const applied = await (isGesture ? context.test.timeline.asOurs(remedy.apply) : remedy.apply()).catch(
      (error: unknown): Applied => ({ worked: false, why: { key: 'remedy-threw', text: firstLineOf(error) } }),
    );
    const [result, why] = applied.worked ? (['worked', applied.did] as const) : (['failed', say(applied.why)] as const);
    trail.push({ class: found.class, remedy: remedy.name, kind: 'automatic', result, why });
    if (!applied.worked) return applied;
    if (found.class === 'overlay' || found.class === 'form-state') context.test.timeline.excuseShown();
    const { heal, did } = applied;
    const diagnosis = this.diagnosis({ ...found, ...applied }, 'healed', did);
    if (found.earlier) {
      context.test.effects.hold(found.earlier.context, found.earlier.listener, diagnosis, now());
      return applied;
    }
    this.heals.push({
      ...diagnosis,
      picture: found.shows === undefined ? undefined : await screenshotOf(context, found.shows),
      savedCase: heal && found.replacement && (await savedCaseOf(context, found.replacement.selector)),
      remember: heal && context.test.heals.add(context.step.selector, context.key, heal, diagnosis.by),
    });
    return applied;
  }

  private async follow(found: Found, outcome: Outcome | undefined, situation: Situation): Promise<Next | undefined> {
    this.context.test.breaker.note('up');
    if (outcome) return { go: 'finish', outcome };
    if (found.replacement) return { go: 'retry', selector: found.replacement.selector };
    const isThrough = async (): Promise<boolean> => situation.step.isDone() || wouldPass(situation);
    return (await until(SETTLE_MS, isThrough)) ? { go: 'retry', selector: situation.selector } : undefined;
  }

  private async situation(selector: string, failure: Failure, canRetarget: boolean): Promise<Situation> {
    const { step, driver, test, key } = this.context;
    if (step.selector) await test.records.unseal(this.context);
    return {
      ...this.context,
      selector,
      failure,
      canRetarget,
      clock: this.clock,
      look: (selector && (await driver.look(selector))) || NOTHING,
      record: step.selector ? test.records.find(key) : undefined,
      timeoutIsRequired: (await step.callSite()).timeoutIsRequired,
      advisor: () => {
        this.advisor ??= test.advisor();
        return this.advisor;
      },
    };
  }

  /** Where several remedies apply and each has a history, the one that has worked most often goes first. */
  private ordered(remedies: Remedy[]): Remedy[] {
    const rateOf = (remedy: Remedy): number | undefined => this.context.test.memoryReader.successRateOf(remedy.name);
    if (remedies.length < 2 || remedies.some((remedy) => rateOf(remedy) === undefined)) return remedies;
    return remedies.toSorted((a, b) => (rateOf(b) ?? 0) - (rateOf(a) ?? 0));
  }

  private noteSkipped(found: Found, withheld: Withheld): void {
    const kind = found.replacement || found.suggestion || withheld.why.key === 'observing' ? 'suggested' : 'diagnostic';
    const { remedy } = withheld;
    this.trail.push({ class: found.class, remedy, kind, result: 'skipped', why: sayWithheld(withheld) });
  }

  private async observed(found: Found, remedy: Remedy): Promise<Diagnosis> {
    const reason = `${found.problem} With healing on, the remedy would be to ${remedy.plan}.`;
    return { ...this.diagnosis(found, 'proposed', reason), picture: await screenshotOf(this.context, found.shows) };
  }

  private diagnosis(found: Found, outcome: Diagnosis['outcome'], reason: string): Diagnosis {
    const { by = 'rules', confidence = 1, replacement, suggestion, comparison, renames, guess, proposal } = found;
    const details = { by, confidence, replacement, suggestion, comparison, renames, ...(guess && { guess, proposal }) };
    const { appEdit, changesExpectation } = found;
    return { ...details, appEdit, changesExpectation, class: found.class, outcome, reason, trail: this.trail };
  }
}
