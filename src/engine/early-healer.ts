import { mayBePlaceholder } from '../match/may-be-placeholder.js';
import { type DriftHeal, healOf } from '../relocate/drift-heal.js';
import { PageTooLarge } from '../relocate/match-on-page.js';
import { relocate } from '../relocate/relocate.js';
import { busyness } from './busyness.js';
import type { Hint } from './known-heals.js';
import { now } from './pause.js';
import { frameOf, NOTHING, type Site } from './situation.js';
import type { Failure } from './step.js';
import type { Treatment } from './treatment.js';

/** A page that has not changed for this long has probably finished rendering. */
const QUIET_MS = 300;
/** A control with the right id but other words may only be saying "Preparing…" for now. */
const REWORDED_MS = 3000;
const RECHECK_MS = 1000;
const WAITING: Failure = { type: 'stalled', message: '', mayHaveActed: false };

/** A heal that has been worked out, and the time that the step must have waited before it may be used. */
interface Prepared {
  heal: DriftHeal;
  /** It was known already, so the page need not come to rest. */
  hinted: boolean;
  after: number;
}

/** Looks, beside a step that is waiting, for a heal so sure that the timeout need not be waited out. */
export class EarlyHealer {
  private readonly startedAt = now();
  private structure = '';
  private quietSince = now();
  /** What came of the last look at the page as it is now. A change that `structure` misses is met at `until`. */
  private last: { prepared: Prepared | undefined; until: number } | undefined;

  constructor(
    private readonly site: Site,
    private readonly treatment: Treatment,
    private readonly hint: Hint | undefined,
  ) {}

  async try(): Promise<DriftHeal | undefined> {
    const { step, driver, test, key } = this.site;
    const record = test.records.find(key);
    if (!record && !this.hint) return undefined;
    const status = (await driver.probeFrame(frameOf(step), 'status')) ?? (await driver.probeFrame('', 'status'));
    const isBusy = !status || busyness(driver, record, status) !== undefined;
    const isStill = status?.structure === this.structure && !isBusy;
    if (!isStill) this.quietSince = now();
    if (status?.structure !== this.structure || now() > (this.last?.until ?? 0)) this.last = undefined;
    this.structure = status?.structure ?? '';

    const waited = now() - this.startedAt;
    const neededBefore = record && record.waitedMs > 100 ? 3 * record.waitedMs + 500 : 0;
    const isDue = isStill && waited >= neededBefore && test.settings.early;
    const isHinted = this.hint !== undefined && (this.hint.inTest || !isBusy);
    if (!isDue && !isHinted) return undefined;
    // The heal is worked out while the page proves that it is at rest.
    const isFresh = !this.last;
    this.last ??= { prepared: await this.prepare(), until: now() + Math.max(waited, RECHECK_MS) };
    const { prepared } = this.last;
    if (!prepared || prepared.hinted) return prepared?.heal;
    // That took a while, in which the page may have changed.
    if (isFresh) return isDue ? this.try() : undefined;
    const isSettled = isDue && now() - this.quietSince >= QUIET_MS;
    return isSettled && waited >= prepared.after ? prepared.heal : undefined;
  }

  private async prepare(): Promise<Prepared | undefined> {
    const { step, driver, test, key } = this.site;
    // Most steps that get here are only slow, and must not pay for more than this count.
    const usable = await driver.count(step.purpose.visible ? `${step.selector} >> visible=true` : step.selector);
    if (usable !== 0) return undefined;
    const [situation, { handled }] = await Promise.all([
      this.treatment.situation(step.selector, WAITING, true, () => test.settings.stepBudget),
      step.callSite(),
    ]);
    const { look, record } = situation;
    const isMissing = look !== NOTHING && (look.count === 0 || (step.purpose.visible && !look.visible));
    if (!isMissing || (handled && !this.hint?.inTest) || !test.mayHeal(key)) return undefined;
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
    if (!hinted && (handled || !isNew || !sure)) return undefined;
    const after = sure === 'name' && look.count === 0 ? 0 : REWORDED_MS;
    return { heal: await healOf(situation, relocation), hinted, after };
  }
}
