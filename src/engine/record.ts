import { activityOf } from '../driver/activity.js';
import type { Driver } from '../driver/driver.js';
import type { Look } from '../driver/look.js';
import type { Comparison, Diagnosis } from '../events/finding.js';
import type { RecordKey } from '../events/memory-entry.js';
import { changedIdentity } from '../match/changed-identity.js';
import { describeElement, type ElementRecord, type SeenElement, toRecord } from '../match/element-record.js';
import { nameElement } from '../match/name-element.js';
import { asSentence } from '../reasons/reason.js';
import { staysNear } from '../selector/conditions.js';
import { dependenciesOf } from '../selector/dependencies.js';
import { splitAtFrame, type Unit } from '../selector/locator.js';
import type { PageFacts } from '../snapshot/facts.js';
import { screenshotOf, sketchOf, takeScreenshot } from './attachments.js';
import { isAccepted } from './decided.js';
import type { Seen } from './green-record.js';
import { pageProblem } from './page-problem.js';
import { now } from './pause.js';
import type { Records } from './records.js';
import type { StepContext, StepListener } from './step.js';

/** Keeps the record of one step up to date, at as little cost as can be. */
export class Recorder {
  /** `false` while the element is being confirmed, and once it has been: such a step may be slow, but is not stale. */
  mayHaveDrifted = true;
  private confirmation: Promise<boolean> | undefined;
  private readonly fingerprint: string | undefined;
  private readonly startedAt = now();
  private seen: Seen | undefined;
  private parts: Part[] = [];
  private isFirstLook = true;

  constructor(
    private readonly context: StepContext,
    private readonly listener: StepListener,
  ) {
    this.fingerprint = context.test.records.fingerprintOf(context.key);
  }

  /** This step's element is not recorded, since its locator has been used so often. */
  get isOverLimit(): boolean {
    return this.fingerprint === undefined;
  }

  /** Whether the recorded element is unchanged, and the selector therefore finds it. */
  confirm(): Promise<boolean> {
    this.confirmation ??= this.askIfUnchanged();
    return this.confirmation;
  }

  /** Looks at what the selector finds, and keeps it if it differs from the record. */
  async look(): Promise<Look | undefined> {
    const { step, driver, key, test } = this.context;
    const waitedMs = this.isFirstLook && step.mode !== 'read' ? 0 : Math.round(now() - this.startedAt);
    this.isFirstLook = false;
    const look = await driver.look(step.selector, {
      unless: this.fingerprint,
      list: step.list,
      act: step.act,
      skeleton: test.records.made.skeletons.latest,
    });
    if (look?.count) test.seen.add(step.selector);
    const activity = activityOf(driver);
    if (look?.capture && this.fingerprint)
      test.typed.see(`${step.selector} ${activity.page} ${JSON.stringify(look.capture)}`);
    const isWanted = look?.capture && !(await isOnWrongPage(driver, test.records, key, look.capture.page));
    const wasFirstOfSeveral = (isWanted && step.takesFirst && look.count > 1) || undefined;
    this.seen = isWanted ? { look, waitedMs, activity, wasFirstOfSeveral } : undefined;
    if (this.seen) this.parts = await lookAtParts(driver, step.selector, this.seen.look);
    return look;
  }

  /** For a check for absence: whether the selector finds anything, which is then looked at too. */
  async findsAny(dispatched: Promise<unknown>): Promise<boolean> {
    const { step, driver } = this.context;
    if (await this.confirm()) return true;
    // Rule "once only": a custom selector engine may change the page, so a single query must be the first to run it.
    if (step.queriesOnce) await dispatched;
    return (await driver.count(step.selector)) !== 0 && (await this.look())?.count !== 0;
  }

  /** Stores what was seen, now that the step has passed; or warns, if it was another element than before. */
  async keep(): Promise<void> {
    const { step, driver, key, test } = this.context;
    if (!this.seen?.look.capture) return;
    const { seen } = this;
    const { look } = seen;
    const current = toRecord(this.seen.look.capture, test.matchSettings.testIdAttributes);
    const earlier = this.fingerprint && !step.list ? test.records.own(key) : [];
    const [other] = earlier.every((record) => changedIdentity(record, current, this.locator)) ? earlier : [];
    const before = other && !this.isAccepted(other, current) ? other : undefined;
    const wantsScreenshot = !before && test.settings.pictures === 'always' && look.ref !== undefined;
    const picture = wantsScreenshot ? await takeScreenshot(this.context, [{ ref: look.ref as number }]) : undefined;
    const { made } = test.records;
    const entry = await made.toEntry(key, { ...seen, picture }, driver);
    if (!before) {
      made.add(entry);
      for (const part of this.parts) {
        const partKey = test.records.partKey(key, part.selector);
        made.add(await made.toEntry(partKey, { ...seen, look: part.look, waitedMs: 0 }, driver));
      }
      return;
    }
    const warning = await warningOf(this.context, 'moved-on', before, { ...current.targets[0], ref: look.ref ?? 0 });
    const comparison = { ...warning.comparison, recordedPicture: before.picture };
    this.listener.found({ ...warning, comparison, pending: entry });
  }

  private isAccepted(record: ElementRecord, current: ElementRecord): boolean {
    const { key, test } = this.context;
    const change = { before: describeElement(record.targets[0]), now: describeElement(current.targets[0]) };
    return isAccepted(test.memoryReader.decisions() ?? [], { selector: key.selector, ...change });
  }

  private get locator(): Unit[] {
    return this.context.driver.dialect.parse(this.context.step.selector);
  }

  private async askIfUnchanged(): Promise<boolean> {
    const { step, driver, test } = this.context;
    // Only a single match can be compared with the recorded element. Other steps rely on their selector finding that.
    const isCompared = step.findsUnchanged && !step.list && step.mode !== 'absence';
    if (!this.fingerprint || !(isCompared || staysNear(this.locator))) return false;
    if (!step.findsUnchanged && !driver.shortcuts) return false;
    const request = { fingerprint: this.fingerprint, act: step.act, onlyVisible: driver.seesOnlyVisible };
    this.mayHaveDrifted = false;
    const isSame =
      step.findsUnchanged?.(this.fingerprint) ??
      (await driver.shortcuts?.confirm(splitAtFrame(this.locator).frame, request)) === true;
    this.mayHaveDrifted = !isSame;
    if (isSame) test.seen.add(step.selector);
    return isSame;
  }
}

interface Part {
  selector: string;
  look: Look;
}

/** Captures the frames and the `has` elements that a selector depends on. `look` is that of the selector itself. */
export async function lookAtParts(driver: Driver, whole: string, look: Look): Promise<Part[]> {
  const parts: Part[] = [];
  for (const { locator } of dependenciesOf(driver.dialect.parse(whole))) {
    const selector = driver.dialect.print(locator);
    const part = await driver.look(selector, { unless: '', list: true, skeleton: look.skeleton?.id });
    if (part?.capture) parts.push({ selector, look: part });
  }
  return parts;
}

/**
 * Rule "same page". A step may pass on an error page, since that has the header too, and its record would make that
 * page the right one. This is asked at the look: once the step has acted, the page may be the next one.
 */
export async function isOnWrongPage(
  driver: Driver,
  records: Records,
  key: RecordKey,
  page: PageFacts,
): Promise<boolean> {
  const { status = 200, redirectedFrom } = activityOf(driver);
  if (status >= 400) return true;
  const [earlier] = redirectedFrom ? [records.find(key)] : records.fingerprintOf(key) ? records.own(key) : [];
  if (!earlier || earlier.page.headings[0] === page.headings[0]) return false;
  // Another address and title alone are no fault here, so the page's content need not be compared.
  const problem = await pageProblem(driver, earlier, page, true);
  return problem !== undefined && problem.reason.key !== 'requests-unseen';
}

/** Says that a step has passed, but not with the element of its record. */
export async function warningOf(
  context: StepContext,
  key: 'moved-on' | 'proves-nothing',
  record: ElementRecord,
  element: SeenElement,
): Promise<Diagnosis & { comparison: Comparison }> {
  const markup = { recorded: describeElement(record.targets[0]), found: describeElement(element) };
  const names = { recorded: nameElement(record.targets[0]), found: nameElement(element) };
  const { recorded: before, found: now } = key === 'moved-on' && names.recorded === names.found ? markup : names;
  const reason = asSentence({ key, locator: context.driver.dialect.toCode(context.step.selector), before, now });
  const sketches = { recordedSketch: sketchOf(record.targets[0]), foundSketch: sketchOf(element) };
  const comparison = { recorded: before, found: now, markup, ...sketches, evidence: [] };
  const picture = await screenshotOf(context, element.ref);
  const details = { reason, reasonKey: key, comparison, picture };
  return { ...details, class: 'locator-drift', outcome: 'warning', by: 'rules', confidence: 1, trail: [] };
}
