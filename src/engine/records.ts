import type { Look } from '../dom/capture.js';
import type { Capture, Skeleton } from '../dom/facts.js';
import type { Picture } from '../events/finding.js';
import type { Recall, RecordEntry, RecordKey, StoredRecord } from '../events/memory-entry.js';
import { type ElementRecord, type SeenElement, toRecord } from '../match/evidence/element-record.js';
import type { MatchSettings } from '../match/question.js';
import { hash } from '../portable/text.js';
import { frameOf } from './detector.js';
import type { Activity, Driver } from './driver.js';
import { Handlings } from './handlings.js';
import { SEAL_START } from './privacy/seals.js';
import type { TypedValues } from './privacy/typed-values.js';
import { asBackground } from './settling.js';
import { Skeletons } from './skeletons.js';
import type { StepContext } from './step.js';
import { EARLIER_STEPS, MOST_USES, OTHER_PAGE } from './thresholds.js';

/** A green step, as the memory keeps it. */
interface RecordBody extends Pick<ElementRecord, 'wasFirstOfSeveral'> {
  capture: Capture;
  /** How long the step waited for its element. */
  waitedMs: number;
  status: number | undefined;
  /** The shape of the page's address. In the record's key, typed values are hidden for good. */
  address?: string;
  /** The requests that were under way or had failed, and the errors, that did not stop the step from passing. */
  noise: string[];
  /** The kinds of the requests and busy indicators that were there beside the element, so that it needs none of them. */
  background?: string[];
  picture?: Picture;
}

/** What a step saw, and what the page was doing at that moment. */
export type Seen = Pick<RecordBody, 'waitedMs' | 'picture' | 'wasFirstOfSeveral'> & { look: Look; activity: Activity };

export interface GreenRecord extends ElementRecord, RecordBody {
  /** The shape of the address at which it was recorded. */
  address: string;
  fingerprint: string;
  commit: string | undefined;
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d{4,}/gs;

const shapeOf = (selector: string): string => selector.replace(QUOTED, '?');

/** What names a test in its records. Each repetition of `--repeat-each` has a `testId` of its own, but should share them. */
export const testKeyOf = (titlePath: string[]): string => hash(titlePath.join('\n').replaceAll('\\', '/'));

export const errorShape = (message: string): string => hash(message.replace(/\d+/g, ''));

/**
 * One test's view of the records. A record belongs to a project, a selector, a page, a test and the number of earlier
 * uses in that test, since one locator may mean several elements in turn. The nearest one stands in for a missing one.
 */
export class Records {
  readonly skeletons: Skeletons;
  readonly handlings: Handlings;
  private readonly uses = new Map<string, number>();
  private fresh: RecordEntry[] = [];
  private readonly steps: RecordKey[] = [];
  private readonly onlyVisible = new WeakSet<RecordKey>();

  constructor(
    private readonly recall: Recall,
    private readonly typed: TypedValues,
    private readonly matchSettings: MatchSettings,
    private readonly owner: Pick<RecordKey, 'project' | 'test'>,
  ) {
    this.skeletons = new Skeletons(typed);
    this.handlings = new Handlings(recall);
  }

  /** The key of the step that is starting. */
  nextKey(selector: string, driver: Pick<Driver, 'activity' | 'seesOnlyVisible'>): RecordKey {
    const page = this.typed.hideInAddress(driver.activity().page);
    const key = { ...this.owner, selector: this.typed.hideInSelector(selector), page };
    const name = `${key.page}\n${key.selector}`;
    const use = this.uses.get(name) ?? 0;
    this.uses.set(name, use + 1);
    const next = { ...key, use };
    if (selector) this.steps.push(next);
    if (driver.seesOnlyVisible) this.onlyVisible.add(next);
    return next;
  }

  /** The key for a piece of a step's selector that has a record of its own, such as a frame. */
  partKey(key: RecordKey, selector: string): RecordKey {
    return { ...key, selector: this.typed.hideInSelector(selector), use: 0 };
  }

  /** What a look must differ from to be worth capturing: empty with no record, `undefined` if none is wanted. */
  fingerprintOf(key: RecordKey): string | undefined {
    return key.use < MOST_USES ? (this.recall.fingerprintOf(key) ?? '') : undefined;
  }

  /** The records of this very locator on this page in this test, the nearest use first. */
  own(key: RecordKey): GreenRecord[] {
    return this.ownStored(key).flatMap((stored) => this.openFor(key, stored) ?? []);
  }

  /** Reads the page, if the records that this step may need have sealed texts that could be found on it. */
  async unseal({ key, driver, step }: StepContext): Promise<void> {
    const records = [key, ...this.stepsBefore(key)].flatMap((next) => this.recall.recordsOf(next));
    if (!records.some(({ body }) => body.includes(SEAL_START))) return;
    const text = await driver.probeFrame(frameOf({ driver, selector: step.selector }), 'allText');
    this.typed.see([step.selector, driver.activity().page, text].join('\n'));
  }

  /**
   * What the steps before this one found on the green run, with their look-alikes. A step that has been recorded again
   * since is left out: it has seen the changed page, and so perhaps the very element that is looked for.
   */
  seenBefore(key: RecordKey): SeenElement[] {
    const written = this.ownStored(key)[0]?.order ?? 0;
    return this.stepsBefore(key)
      .flatMap((step) => this.ownStored(step).slice(0, 1))
      .filter(({ order }) => order < written)
      .map((stored) => this.open(stored))
      .flatMap(({ targets, rivals }) => [...targets, ...rivals]);
  }

  find(key: RecordKey): GreenRecord | undefined {
    const all = this.nearestFirst(this.recall.recordsOf(key), key);
    const isShared = ({ page, body }: StoredRecord): boolean =>
      page === key.page && page.startsWith('/') && !body.includes('‹');
    for (const stored of [...all.filter(({ test }) => test === key.test), ...all.filter(isShared)]) {
      const record = this.openFor(key, stored);
      if (record) return record;
    }
    return this.withNewArguments(key);
  }

  async toEntry(key: RecordKey, { look, activity, ...seen }: Seen, driver: Driver): Promise<RecordEntry> {
    const { pending, failed, hasThrown } = driver.activity();
    const uncaught = hasThrown ? (await driver.errors()).uncaught : [];
    const noise = [...new Set([...[...pending, ...failed].map(({ shape }) => shape), ...uncaught.map(errorShape)])];
    const background = [...new Set(activity.pending.map(asBackground)), ...(look.indicators ?? [])];
    const capture = look.capture as Capture;
    for (const markup of [...capture.ancestors, ...capture.elements]) markup.ref = 0;
    const body: RecordBody = { capture, noise, background, status: activity.status, address: activity.page, ...seen };
    const skeleton = look.skeleton && this.skeletons.receive(look.skeleton);
    const shape = shapeOf(key.selector);
    return { ...key, shape, print: look.fingerprint, body: this.typed.stringify(body), skeleton };
  }

  add(entry: RecordEntry): void {
    this.fresh.push(entry);
  }

  takeFresh(): RecordEntry[] {
    const { fresh } = this;
    this.fresh = [];
    const sealed = fresh
      .filter((entry) => !holdsTypedCode(entry, this.typed))
      .map((entry) => ({ ...entry, body: this.typed.sealLater(entry.body) }));
    return this.handlings.addTo(sealed);
  }

  private stepsBefore(key: RecordKey): RecordKey[] {
    return this.steps.slice(0, Math.max(0, this.steps.indexOf(key))).slice(-EARLIER_STEPS);
  }

  private ownStored(key: RecordKey): StoredRecord[] {
    const all = this.nearestFirst(this.recall.recordsOf(key), key);
    return all.filter(({ test, page }) => test === key.test && page === key.page);
  }

  private nearestFirst(records: StoredRecord[], key: RecordKey): StoredRecord[] {
    const distance = ({ page, use }: StoredRecord): number =>
      (page === key.page ? 0 : OTHER_PAGE) + Math.abs(use - key.use);
    return records.toSorted((a, b) => distance(a) - distance(b));
  }

  /** A locator whose arguments hold a number that is new in each run uses the last run's record, with the new ones. */
  private withNewArguments(key: RecordKey): GreenRecord | undefined {
    const argumentsOf = (selector: string): string[] =>
      (selector.match(QUOTED) ?? []).map((text) => text.replace(/^["']|["']$/g, ''));
    const current = argumentsOf(key.selector);
    for (const stored of this.recall.recordsShaped(key, shapeOf(key.selector))) {
      const changes = argumentsOf(stored.selector)
        .map((old, index) => [old, current[index] ?? old] as const)
        .filter(([old, now]) => old !== now);
      if (changes.length === 0 || !changes.flat().every(isRunData)) continue;
      const body = changes.reduce(
        (text, [old, now]) => text.replace(/"(?:[^"\\]|\\.)*"/g, (json) => json.replaceAll(old, () => now)),
        stored.body,
      );
      return this.openFor(key, { ...stored, body });
    }
    return undefined;
  }

  /** A memory may hold records of an error page, or of a hidden element that the step could not have used. */
  private openFor(key: RecordKey, stored: StoredRecord): GreenRecord | undefined {
    const record = this.open(stored);
    const isWrong = (record.status ?? 200) >= 400 || (this.onlyVisible.has(key) && !record.targets[0].visible);
    return isWrong ? undefined : record;
  }

  private open({ body, page, print, commit, skeleton: digest }: StoredRecord): GreenRecord {
    const parsed = this.typed.parse<RecordBody>(body);
    const address = parsed.address ?? this.typed.restore(page);
    const skeleton = (): Skeleton | undefined =>
      JSON.parse((digest && this.recall.skeletonOf(digest)) || 'null') ?? undefined;
    const record = toRecord(parsed.capture, this.matchSettings.testIdAttributes, skeleton);
    return { ...record, ...parsed, address, fingerprint: print, commit };
  }
}

/**
 * Whether a step's key holds a code that the test typed only later. A key cannot be sealed, since it is looked up; but
 * a code is new in each run, so nothing is lost by leaving the step out. Words are kept, as the test wrote them.
 */
export function holdsTypedCode({ selector, page }: Pick<RecordKey, 'selector' | 'page'>, typed: TypedValues): boolean {
  const numbers = [...typed.markersIn(selector), ...(typed.hideInAddress(page).match(/‹\d+/g) ?? [])]
    .map((marker) => Number.parseInt(marker.slice(1), 10))
    .filter((number) => !`${selector} ${page}`.includes(`‹${number}›`));
  return numbers.some((number) => isRunData(typed.values[number - 1] ?? ''));
}

/** A timestamp, a counter or a random token, as opposed to a word that someone chose. */
const isRunData = (text: string): boolean =>
  !/["\\]/.test(text) && /\d{3}|[a-z]\d+[a-z]|\d[a-z]+\d|[\da-z]{5}\d|\d[\da-z]{5}/i.test(text);
