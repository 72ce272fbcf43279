import type { Driver } from '../driver/driver.js';
import { allTextOf } from '../driver/questions.js';
import type { MemoryReader, RecordEntry, RecordKey, StoredRecord } from '../events/memory-entry.js';
import { controlOf, type SeenElement, toRecord } from '../match/element-record.js';
import type { MatchSettings } from '../match/question.js';
import { pageShape } from '../portable/address.js';
import { hash } from '../portable/text.js';
import type { Skeleton } from '../snapshot/facts.js';
import { frameOf } from './detector.js';
import type { GreenRecord, RecordBody } from './green-record.js';
import { Handlings } from './handlings.js';
import { Navigation } from './navigation.js';
import { NewRecords } from './new-records.js';
import { standsFor } from './privacy/hidden-keys.js';
import { SEALED } from './privacy/markers.js';
import type { TypedValues } from './privacy/typed-values.js';
import { renewerOf, shapeOf } from './selector-arguments.js';
import type { StepContext } from './step.js';

const MOST_USES = 12; // A locator in a loop is recorded this many times in one test.
const EARLIER_STEPS = 12; // The elements of this many earlier steps count as known, and so as other elements.

/** What names a test in its records. Each repetition of `--repeat-each` has a `testId` of its own, but should share them. */
export const testKeyOf = (titlePath: string[]): string => hash(titlePath.join('\n').replaceAll('\\', '/'));

/**
 * One test's view of the records. A record belongs to a project, a selector, a page, a test and the number of earlier
 * uses in that test, since one locator may mean several elements in turn. The nearest one stands in for a missing one.
 */
export class Records {
  readonly made: NewRecords;
  readonly handlings: Handlings;
  readonly navigation: Navigation = new Navigation();
  /** The pages on which this run of the test has had a step. */
  private readonly visited = new Set<string>();
  private readonly uses = new Map<string, number>();
  private readonly steps: RecordKey[] = [];
  /** For a step whose key hides a typed value: the key that older memories have, which hid it in another way. */
  private readonly former = new WeakMap<RecordKey, RecordKey>();
  private readonly onlyVisible = new WeakSet<RecordKey>();

  constructor(
    private readonly memoryReader: MemoryReader,
    private readonly typed: TypedValues,
    private readonly matchSettings: MatchSettings,
    private readonly owner: Pick<RecordKey, 'project' | 'test'>,
    private readonly isUsual?: GreenRecord['isUsual'],
  ) {
    this.handlings = new Handlings(memoryReader);
    this.made = new NewRecords(typed, this.handlings, this.navigation);
  }

  /** The key of the step that is starting. */
  nextKey(selector: string, driver: Pick<Driver, 'location' | 'seesOnlyVisible'>): RecordKey {
    const address = driver.location().page;
    const page = this.typed.hideInAddress(address);
    const key = { ...this.owner, selector: this.typed.hideInSelector(selector), page };
    if (selector) this.visited.add(page);
    const name = `${key.page}\n${key.selector}`;
    const use = this.uses.get(name) ?? 0;
    this.uses.set(name, use + 1);
    const next = { ...key, use };
    if (name.includes('‹0')) {
      const before = this.typed.asFormerly(selector, 'selector');
      const at = this.typed.asFormerly(address, 'address');
      this.former.set(next, { ...next, selector: before, page: at });
    }
    if (selector) this.steps.push(next);
    if (driver.seesOnlyVisible) this.onlyVisible.add(next);
    return next;
  }

  /** The key for a piece of a step's selector that has a record of its own, such as a frame. */
  partKey(key: RecordKey, selector: string): RecordKey {
    return { ...key, selector: this.typed.hideInSelector(selector), use: 0 };
  }

  /** The recorded element's fingerprint: empty with no record, and `undefined` for a step that is not recorded. */
  fingerprintOf(key: RecordKey): string | undefined {
    return key.use < MOST_USES ? (this.memoryReader.fingerprintOf(key) ?? '') : undefined;
  }

  /** The records of this very locator on this page in this test, the nearest use first. */
  own(key: RecordKey): GreenRecord[] {
    const here = this.ownStored(key).filter(({ page }) => page === key.page);
    return here.flatMap((stored) => this.openFor(key, stored) ?? []);
  }

  /** Reads the page, if the records or the heal that this step may need have sealed texts that could be found on it. */
  async unseal({ key, driver, step }: StepContext): Promise<void> {
    const records = [key, ...this.stepsBefore(key)].flatMap((next) => this.stored(next));
    const shaped = records.length > 0 ? [] : this.shaped(key);
    if (![...records, ...shaped, this.memoryReader.healOf(key)].some((entry) => entry?.body.match(SEALED))) return;
    const text = await allTextOf(driver, frameOf({ driver, selector: step.selector }));
    this.typed.see([step.selector, driver.location().page, text].join('\n'));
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

  /** For a link: the main heading of the page that it led to, if the green run had a step there. */
  headingBehind({ targets: [target], address }: GreenRecord): string | undefined {
    const { href } = controlOf(target).attrs;
    const base = `http://app${address}`;
    const stored =
      href &&
      URL.canParse(href, base) &&
      this.memoryReader.recordAt({ ...this.owner, page: pageShape(new URL(href, base).href) });
    return stored && stored.page !== address ? this.open(stored).page.headings[0] : undefined;
  }

  find(key: RecordKey): GreenRecord | undefined {
    const all = this.nearestFirst(this.stored(key), key);
    const isShared = ({ page, body }: StoredRecord): boolean =>
      page === key.page && page.startsWith('/') && !/‹(#|0?[1-9])/.test(body);
    for (const stored of [...all.filter(({ test }) => test === key.test), ...all.filter(isShared)]) {
      const record = this.openFor(key, stored);
      if (record) return record;
    }
    return this.withNewArguments(key);
  }

  /** The commit of the last green run, as the records of the steps so far have it. */
  lastGreenCommit(): string | undefined {
    for (const key of this.steps.toReversed()) {
      const commit = this.ownStored(key)[0]?.commit;
      if (commit) return commit;
    }
    return undefined;
  }

  /** The step's own record as it is stored, but marked as having a stand-in. */
  withStandIn(key: RecordKey): RecordEntry | undefined {
    const [stored] = this.ownStored(key);
    if (!stored) return undefined;
    const { shape, print, skeleton } = stored;
    const body = JSON.stringify({ ...(JSON.parse(stored.body) as RecordBody), hasStandIn: true } satisfies RecordBody);
    return { ...key, shape, print, skeleton, body };
  }

  private stored(key: RecordKey): StoredRecord[] {
    const records = this.memoryReader.recordsOf(key);
    const former = this.former.get(key);
    if (!former || records.length > 0) return records;
    return this.memoryReader
      .recordsOf(former)
      .map((old) => (old.page === former.page ? { ...old, page: key.page } : old));
  }

  private stepsBefore(key: RecordKey): RecordKey[] {
    return this.steps.slice(0, Math.max(0, this.steps.indexOf(key))).slice(-EARLIER_STEPS);
  }

  /** This test's records of the locator on this page; or, if it has none, at the address that the page had before. */
  private ownStored(key: RecordKey): StoredRecord[] {
    const own = this.nearestFirst(this.stored(key), key).filter((stored) => this.isOwn(stored, key));
    return own.filter(({ page }) => page === own[0]?.page);
  }

  /** An address that this run of the test has not been at may be this page's former one. */
  private isOwn({ test, page }: StoredRecord, key: RecordKey): boolean {
    return test === key.test && (page === key.page || !this.visited.has(page));
  }

  private shaped(key: RecordKey): StoredRecord[] {
    return this.memoryReader.recordsShaped(key, shapeOf(key.selector)).filter((stored) => this.isOwn(stored, key));
  }

  /** This page's records, then those of the most similar address, each by the nearest use. Of equals, the newest is first. */
  private nearestFirst(records: StoredRecord[], key: RecordKey): StoredRecord[] {
    const byAddress = ({ page }: StoredRecord): number => segmentsApart(page, key.page);
    const byUse = ({ use }: StoredRecord): number => Math.abs(use - key.use);
    return records.toSorted((a, b) => byAddress(a) - byAddress(b) || byUse(a) - byUse(b) || b.order - a.order);
  }

  /** A locator whose arguments hold a number that is new in each run uses the last run's record, with the new ones. */
  private withNewArguments(key: RecordKey): GreenRecord | undefined {
    for (const stored of this.shaped(key)) {
      if (standsFor(stored, key.selector, this.typed)) return this.openFor(key, stored);
      const renew = renewerOf(stored.selector, key.selector);
      if (!renew) continue;
      // The old argument may be sealed, and is no longer on the page.
      const opened = JSON.stringify(this.typed.parse(stored.body, stored.selector));
      return this.openFor(key, { ...stored, body: renew(opened) });
    }
    return undefined;
  }

  /** A memory may hold records of an error page, or of a hidden element that the step could not have used. */
  private openFor(key: RecordKey, stored: StoredRecord): GreenRecord | undefined {
    const record = this.open(stored);
    const isWrong = (record.status ?? 200) >= 400 || (this.onlyVisible.has(key) && !record.targets[0].visible);
    const destination = this.navigation.expectedFor(record.wasAtDestination);
    return isWrong ? undefined : { ...record, isOwn: this.isOwn(stored, key), destination };
  }

  private open({ body, page, print, commit, skeleton: digest }: StoredRecord): GreenRecord {
    const parsed = this.typed.parse<RecordBody>(body);
    const address = parsed.address ?? this.typed.restore(page);
    const skeleton = (): Skeleton | undefined =>
      JSON.parse((digest && this.memoryReader.skeletonOf(digest)) || 'null') ?? undefined;
    const record = toRecord(parsed.capture, this.matchSettings.testIdAttributes, skeleton);
    return { ...record, ...parsed, address, fingerprint: print, commit, isUsual: this.isUsual };
  }
}

function segmentsApart(one: string, other: string): number {
  const first = one.split('/');
  const second = other.split('/');
  return Math.max(first.length, second.length) - first.filter((segment, index) => segment === second[index]).length;
}
