import { healOf } from '../detectors/locator-drift.js';
import { busyness } from '../detectors/timing.js';
import type { Sighting } from '../match/element-record.js';
import { PageTooLarge } from '../relocate/match-on-page.js';
import { relocate } from '../relocate/relocate.js';
import type { Applied } from './detector.js';
import type { Hint } from './known-heals.js';
import { now } from './pause.js';
import { frameOf, type Site } from './situation.js';
import type { Failure } from './step.js';
import type { Found, Treatment } from './treatment.js';

/** A page that has not changed for this long has probably finished rendering. */
const QUIET_MS = 300;
/** A control with the right id but other words may only be saying "Preparing…" for now. */
const REWORDED_MS = 3000;
const WAITING: Failure = { type: 'stalled', message: '', mayHaveActed: false };

export interface EarlyHeal {
  found: Found;
  applied: Applied & { worked: true };
}

/** Looks, beside a step that is waiting, for a heal so sure that the timeout need not be waited out. */
export class EarlyHealer {
  private readonly startedAt = now();
  private structure = '';
  private quietSince = now();
  /** The page's structure at the last try, and the time before which another is pointless on the same. */
  private tried: { structure: string; until: number } | undefined;

  constructor(
    private readonly site: Site,
    private readonly treatment: Treatment,
    private readonly hint: Hint | undefined,
  ) {}

  async try(): Promise<EarlyHeal | undefined> {
    const { step, driver, test, key } = this.site;
    const record = test.records.find(key);
    if (!record && !this.hint) return undefined;
    const status = (await driver.probeFrame(frameOf(step), 'status')) ?? (await driver.probeFrame('', 'status'));
    const isBusy = !status || busyness(driver, record, status) !== undefined;
    if (status?.structure !== this.structure || isBusy) this.quietSince = now();
    this.structure = status?.structure ?? '';

    const waited = now() - this.startedAt;
    const neededBefore = record && record.waitedMs > 100 ? 3 * record.waitedMs + 500 : 0;
    const isSettled = now() - this.quietSince >= QUIET_MS && waited >= neededBefore && test.settings.early;
    const isHinted = this.hint !== undefined && (this.hint.inTest || !isBusy);
    if (!isSettled && !isHinted) return undefined;
    const state = `${this.structure} ${isSettled}`;
    if (this.tried?.structure === state && now() < this.tried.until) return undefined;
    this.tried = { structure: state, until: this.startedAt + (waited < REWORDED_MS ? REWORDED_MS : 2 * waited) };

    const [{ handled }, look] = await Promise.all([step.callSite(), driver.probe(step.selector, 'look', {})]);
    const isMissing = look && (look.count === 0 || (step.purpose.visible && !look.visible));
    if (!isMissing || (handled && !this.hint?.inTest) || !test.mayHeal(key)) return undefined;
    const situation = await this.treatment.situation(step.selector, WAITING, true, () => test.settings.stepBudget);
    const relocation = await relocate(situation).catch((error: unknown) => {
      if (!(error instanceof PageTooLarge)) throw error;
    });
    if (!relocation?.verdict.matched || !relocation.alternatives) return undefined;
    const { sure, elements } = relocation.verdict;
    // An element that an earlier step used may be the last screen's.
    const isFresh =
      elements.every((element) => !record || !mayBePlaceholder(record.targets[0], element)) &&
      (step.mode !== 'act' || !elements[0]?.used);
    const isSure =
      isSettled &&
      !handled &&
      isFresh &&
      (look.count === 0 || waited >= REWORDED_MS) &&
      (sure === 'name' || (sure === 'anchor' && waited >= REWORDED_MS));
    return relocation.hinted || isSure ? healOf(situation, relocation) : undefined;
  }
}

/** What stands in for an element until a script has run is off, or is the same markup with its id or class left out. */
function mayBePlaceholder(recorded: Sighting, { enabled, tag, attrs, classes }: Sighting): boolean {
  const isPart =
    tag === recorded.tag &&
    classes.every((name) => recorded.classes.includes(name)) &&
    Object.entries(attrs).every(([name, value]) => recorded.attrs[name] === value);
  const isLess =
    classes.length < recorded.classes.length || Object.keys(attrs).length < Object.keys(recorded.attrs).length;
  return (recorded.enabled && !enabled) || (isPart && isLess);
}
