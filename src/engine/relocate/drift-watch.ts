import { mayBePlaceholder } from '../../match/stand-ins.js';
import { callOf, VISIBLE } from '../../selector/locator.js';
import { type Detection, frameOf, type Lookout, NOTHING, type Watch } from '../detector.js';
import type { Hint } from '../known-heals.js';
import { busyness } from '../page-problem.js';
import type { StepContext } from '../step.js';
import { QUIET_MS, RECHECK_MS, REWORDED_MS, SLOW_STEP } from '../thresholds.js';
import { healedEarlier, unchangedHeal } from './known-heal.js';
import { PageTooLarge } from './match-on-page.js';
import { offerRelocation } from './offer.js';
import { relocate } from './relocate.js';

/** A heal that has been worked out, and the time that the step must have waited before it may be used. */
interface Prepared {
  detection: Detection;
  /** It was known already, so the page need not come to rest. */
  hinted: boolean;
  after: number;
}

/** Looks for a new selector so sure that the step's timeout need not be waited out. */
export class DriftWatch implements Watch {
  readonly hasLead: boolean;
  private readonly hint: Hint | undefined;
  private structure = '';
  private quietSince = 0;
  /** What came of the last look at the page as it is now. A change that `structure` misses is met at `until`. */
  private last: { prepared: Prepared | undefined; until: number } | undefined;

  constructor(
    private readonly context: StepContext,
    private readonly lookout: Lookout,
  ) {
    this.hint = context.test.heals.hintFor(context.step.selector, context.key);
    this.hasLead = this.hint !== undefined;
  }

  async beforeDispatch(): Promise<Detection | undefined> {
    const { context, hint } = this;
    return context.step.mode === 'absence' ? healedEarlier(context, hint) : hint && unchangedHeal(context, hint);
  }

  async whileWaiting(): Promise<Detection | undefined> {
    const { step, driver, test, key } = this.context;
    const record = test.records.find(key);
    if (!record && !this.hint) return undefined;
    const frame = frameOf({ driver, selector: step.selector });
    const status = (await driver.probeFrame(frame, 'status')) ?? (await driver.probeFrame([], 'status'));
    const waited = this.lookout.elapsed();
    const isBusy = !status || busyness(driver, record, status) !== undefined;
    const isStill = status?.structure === this.structure && !isBusy;
    if (!isStill) this.quietSince = waited;
    if (status?.structure !== this.structure || waited > (this.last?.until ?? 0)) this.last = undefined;
    this.structure = status?.structure ?? '';

    const neededBefore =
      record && record.waitedMs > SLOW_STEP.from ? SLOW_STEP.times * record.waitedMs + SLOW_STEP.plus : 0;
    const isDue = isStill && waited >= neededBefore && test.settings.early;
    const isHinted = this.hint !== undefined && (this.hint.inTest || !isBusy);
    if (!isDue && !isHinted) return undefined;
    // The heal is worked out while the page proves that it is at rest.
    const isFresh = !this.last;
    this.last ??= { prepared: await this.prepare(), until: this.lookout.elapsed() + Math.max(waited, RECHECK_MS) };
    const { prepared } = this.last;
    if (!prepared || prepared.hinted) return prepared?.detection;
    // That took a while, in which the page may have changed.
    if (isFresh) return isDue ? this.whileWaiting() : undefined;
    const isSettled = isDue && waited - this.quietSince >= QUIET_MS;
    return isSettled && waited >= prepared.after ? prepared.detection : undefined;
  }

  private async prepare(): Promise<Prepared | undefined> {
    const { step, driver } = this.context;
    const { parse, print } = driver.dialect;
    // Most steps that get here are only slow, and must not pay for more than this count.
    const usable = step.purpose.visible ? print([...parse(step.selector), callOf('filter', VISIBLE)]) : step.selector;
    if ((await driver.count(usable)) !== 0) return undefined;
    const remedy = { isFromThisTest: this.hint?.inTest };
    const [situation, isAllowed] = await Promise.all([this.lookout.situation(), this.lookout.allows(remedy)]);
    const { look, record } = situation;
    const isMissing = look !== NOTHING && (look.count === 0 || (step.purpose.visible && !look.visible));
    if (!isMissing || !isAllowed) return undefined;
    const relocation = await relocate(situation).catch((error: unknown) => {
      if (!(error instanceof PageTooLarge)) throw error;
    });
    if (!relocation?.verdict.matched || !relocation.alternatives) return undefined;
    const { sure, elements } = relocation.verdict;
    // An element that an earlier step used may be the last screen's.
    const isNew =
      elements.every((element) => !record || !mayBePlaceholder(record.targets[0], element)) &&
      (step.mode !== 'act' || !elements[0]?.used);
    const hinted = relocation.hinted !== undefined;
    if (!hinted && (!isNew || !sure)) return undefined;
    const after = sure === 'name' && look.count === 0 ? 0 : REWORDED_MS;
    return { detection: await offerRelocation(situation, relocation), hinted, after };
  }
}
