import { clicksTheMiddle, type Detection, frameOf, NOTHING, type StepState, type Watch } from '../engine/detector.js';
import type { GreenRecord } from '../engine/green-record.js';
import type { Hint } from '../engine/known-heals.js';
import { pageProblem } from '../engine/page-problem.js';
import { CHECK_MS, pause } from '../engine/pause.js';
import { Settling } from '../engine/settling.js';
import type { Outcome, StepContext } from '../engine/step.js';
import { callOf, queryCall, VISIBLE } from '../selector/locator.js';
import { healedEarlier, unchangedHeal } from './known-heal.js';
import { PageTooLarge } from './match-on-page.js';
import { offerRelocation } from './offer.js';
import { relocate } from './relocate.js';
import { waitBefore } from './wait-before.js';

const QUIET_MS = 300; // A page that has not changed for this long has probably finished rendering.
const GLANCE_MS = 300; // Between two searches for a read's words, while it has waited no longer than usual.
const LAST_LOOK_MS = 1000; // Added at most to a failed attempt of a retried step, when a heal is in sight.
const RECHECK_MS = 1000; // The least time between two matches on a page that seems not to have changed.

/** A heal that has been worked out, and the time that the step must have waited before it may be used. */
interface Prepared {
  detection: Detection;
  selector: string;
  /** It was known already, so the page need not come to rest. */
  hinted: boolean;
  after: number;
  hasSameName: boolean;
}

/** Looks for a new selector so sure that the step's timeout need not be waited out. */
export class DriftWatch implements Watch {
  readonly hasLead: boolean;
  private hint: Hint | undefined;
  private known: { record: GreenRecord | undefined; settling: Settling; hasStandIn: boolean } | undefined;
  /** What came of the last match, on the page as it was at that turn. A change that is no turn is met at `until`. */
  private last: { prepared: Prepared | undefined; turn: number; until: number } | undefined;
  /** A read has passed on an element that may not stay, such as a toast. */
  private caught: (Prepared & { outcome: Outcome }) | undefined;
  private nextGlance = 0;

  constructor(
    private readonly context: StepContext,
    private readonly stepState: StepState,
  ) {
    this.hint = context.test.heals.hintFor(context.step.selector, context.key);
    this.hasLead = this.hint !== undefined;
  }

  async beforeDispatch(): Promise<Detection | undefined> {
    const { context, hint } = this;
    return context.step.mode === 'absence' ? healedEarlier(context, hint) : hint && unchangedHeal(context, hint);
  }

  async whileWaiting(): Promise<Detection | undefined> {
    const { step, test } = this.context;
    const { record, settling, hasStandIn } = this.begin();
    const { hint } = this;
    if (hasStandIn && !hint?.inTest) return undefined;
    if (!hint && !(record && test.settings.early)) return undefined;
    // Most steps that get here take as long as they always do, and must pay next to nothing.
    const isUsual = this.stepState.elapsed() < (record?.waitedMs ?? 0);
    if (isUsual && !hint && !this.last && !(await this.glance())) return undefined;

    await settling.look(step.selector);
    const waited = this.stepState.elapsed();
    if (this.last?.turn !== settling.changes || waited > this.last.until) this.last = undefined;
    const mayHaveCome = settling.isBusy ? isNotice(record) : settling.settledMs > 0 || step.mode === 'read';
    const isHinted = hint !== undefined && (hint.inTest || !settling.isBusy);
    if (!this.last && (isHinted || (mayHaveCome && test.settings.early))) {
      // The heal is worked out while the page proves that it is at rest.
      const turn = settling.changes;
      const prepared = await this.prepare();
      this.last = { prepared, turn, until: this.stepState.elapsed() + Math.max(waited, RECHECK_MS) };
      if (prepared?.hinted) return prepared.detection;
      if (prepared) await this.rehearse(prepared);
      // That took a while, in which the page may have changed.
      return undefined;
    }
    if (settling.settledMs < QUIET_MS || !test.settings.early) return undefined;
    const prepared = this.last?.prepared;
    if (!prepared) return this.caught && this.waited >= this.caught.after ? this.whatWasCaught() : undefined;
    if (this.waited < prepared.after) return undefined;
    // With other words it may be the element's earlier state. A read that fails on it loses nothing by waiting.
    const isWorthIt = step.mode === 'act' || prepared.hasSameName || (await step.rehearse(prepared.selector)).ok;
    return isWorthIt ? prepared.detection : undefined;
  }

  async onFailure(isRetried: boolean): Promise<Detection | undefined> {
    if (!isRetried || this.begin().hasStandIn) return this.caught && this.whatWasCaught();
    // An attempt may be shorter than a page needs to show that it has settled.
    const end = this.stepState.elapsed() + LAST_LOOK_MS;
    for (;;) {
      const detection = await this.whileWaiting();
      const isInSight = this.last?.prepared && this.last.prepared.after <= this.waited + QUIET_MS;
      const isAboutToMatch = !this.last && this.known?.settling.isBusy === false;
      if (detection || !(isInSight || isAboutToMatch) || this.stepState.elapsed() > end) return detection;
      await pause(CHECK_MS);
    }
  }

  /** Earlier attempts at the same step count too. */
  private get waited(): number {
    return this.stepState.elapsed() + this.context.test.leftAlone.spentOn(this.context);
  }

  private begin(): NonNullable<DriftWatch['known']> {
    const { step, driver, test, key } = this.context;
    if (this.known) return this.known;
    test.heals.catchUp();
    this.hint ??= test.heals.hintFor(step.selector, key);
    const record = test.records.find(key);
    const hasStandIn = record?.hasStandIn === true || test.heals.wasRevoked(key);
    this.known = { record, settling: new Settling(driver, record), hasStandIn };
    return this.known;
  }

  /** Whether the words that a read is waiting for are on the page already. */
  private async glance(): Promise<boolean> {
    const { step, driver } = this.context;
    const value = this.known?.record?.targets[0].text;
    if (step.mode !== 'read' || !value || this.stepState.elapsed() < this.nextGlance) return false;
    this.nextGlance = this.stepState.elapsed() + GLANCE_MS;
    const words = queryCall({ by: 'text', text: { value, match: 'exact' } });
    const frame = frameOf({ driver, selector: step.selector });
    return Boolean(await driver.count(driver.dialect.print([...frame, words])));
  }

  private async prepare(): Promise<Prepared | undefined> {
    const { step, driver } = this.context;
    const { parse, print } = driver.dialect;
    // Most steps that get here are only slow, and must not pay for more than this count.
    const usable = step.purpose.visible ? print([...parse(step.selector), callOf('filter', VISIBLE)]) : step.selector;
    if (!clicksTheMiddle(step) && (await driver.count(usable)) !== 0) return undefined;
    const remedy = { isFromThisTest: this.hint?.inTest };
    const [situation, isAllowed] = await Promise.all([this.stepState.situation(), this.stepState.allows(remedy)]);
    const { look, record } = situation;
    const isUnusable = (step.purpose.visible && !look.visible) || (look.veiled && clicksTheMiddle(step));
    if (look === NOTHING || (look.count > 0 && !isUnusable) || !isAllowed) return undefined;
    const relocation = await relocate(situation).catch((error: unknown) => {
      if (!(error instanceof PageTooLarge)) throw error;
    });
    const [best] = relocation?.alternatives ?? [];
    const hinted = relocation?.hinted !== undefined;
    if (!relocation || !best || (!hinted && !record)) return undefined;
    const after = hinted ? 0 : waitBefore(situation, relocation, (await step.callSite()).retried);
    if (after === Number.POSITIVE_INFINITY) return undefined;
    const hasSameName = relocation.chosen?.hasSameName === true;
    const detection = await offerRelocation(situation, relocation);
    return { detection, selector: best.selector, hinted, after, hasSameName };
  }

  private async rehearse(prepared: Prepared): Promise<void> {
    const { step } = this.context;
    const outcome = step.mode === 'read' && prepared.hasSameName ? await step.rehearse(prepared.selector) : undefined;
    if (outcome?.ok) this.caught = { ...prepared, outcome };
  }

  /** The heal to an element that has gone again, with the outcome that the step had on it. */
  private async whatWasCaught(): Promise<Detection | undefined> {
    const { step, driver } = this.context;
    const { detection, selector, outcome } = this.caught as Prepared & { outcome: Outcome };
    const counts = await Promise.all([selector, step.selector].map((next) => driver.count(next)));
    if (counts.some((count) => count !== 0) || (await pageProblem(driver, this.known?.record))) return undefined;
    const remedies = detection.remedies.map((remedy) => ({
      ...remedy,
      apply: async () => ({ ...(await remedy.apply()), outcome }),
    }));
    return { ...detection, remedies, shows: undefined };
  }
}

/** A notice comes and goes whatever else the page is doing. */
const isNotice = (record: GreenRecord | undefined): boolean =>
  record !== undefined &&
  [record.targets[0], ...record.targets[0].lineage].some(
    ({ role, attrs }) => role === 'status' || role === 'alert' || 'aria-live' in attrs,
  );
