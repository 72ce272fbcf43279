import type { Look } from '../dom/capture.js';
import type { Capture } from '../dom/facts.js';
import type { Picture } from '../events/finding.js';
import type { RecordEntry, RecordKey } from '../events/memory-entry.js';
import { type ElementRecord, type Sighting, toRecord } from '../match/element-record.js';
import { hash } from '../portable/hash.js';
import type { Driver } from './driver.js';
import type { Recall, StoredRecord } from './recall.js';
import type { TypedValues } from './typed-values.js';

/** A green step, as the memory keeps it. */
interface RecordBody {
  capture: Capture;
  /** How long the step waited for its element. */
  waitedMs: number;
  status: number | undefined;
  /** The requests that were under way or had failed, and the errors, that did not stop the step from passing. */
  noise: string[];
  picture?: Picture;
}

export interface GreenRecord extends ElementRecord, RecordBody {
  /** The shape of the address at which it was recorded. */
  address: string;
  print: string;
  commit: string | undefined;
}

/** A locator in a loop is recorded this many times in one test. */
const MOST_USES = 12;
/** How far back a test's steps are looked at, for elements that the app should have left behind. */
const EARLIER_STEPS = 12;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d{4,}/gs;

const shapeOf = (selector: string): string => selector.replace(QUOTED, '?');

export const errorShape = (message: string): string => hash(message.replace(/\d+/g, ''));

/**
 * One test's view of the records. A record belongs to a project, a selector, a page, a test and the number of earlier
 * uses in that test, since one locator may mean several elements in turn. The nearest one stands in for a missing one.
 */
export class Records {
  private readonly uses = new Map<string, number>();
  private fresh: RecordEntry[] = [];
  private readonly steps: RecordKey[] = [];

  constructor(
    private readonly recall: Recall,
    private readonly typed: TypedValues,
    private readonly owner: Pick<RecordKey, 'project' | 'test'>,
  ) {}

  /** The key of the step that is starting. */
  nextKey(selector: string, page: string): RecordKey {
    const key = { ...this.owner, selector: this.typed.hideInSelector(selector), page: this.typed.hide(page) };
    const name = `${key.page}\n${key.selector}`;
    const use = this.uses.get(name) ?? 0;
    this.uses.set(name, use + 1);
    const next = { ...key, use };
    if (selector) this.steps.push(next);
    return next;
  }

  /** The key for a piece of a step's selector that has a record of its own, such as a frame. */
  partKey(key: RecordKey, selector: string): RecordKey {
    return { ...key, selector: this.typed.hideInSelector(selector), use: 0 };
  }

  /** What a look must differ from to be worth capturing: empty with no record, `undefined` if none is wanted. */
  printOf(key: RecordKey): string | undefined {
    return key.use < MOST_USES ? (this.recall.printOf(key) ?? '') : undefined;
  }

  /** The records of this very locator on this page in this test, the nearest use first. */
  own(key: RecordKey): GreenRecord[] {
    return this.ownStored(key).map((stored) => this.open(stored));
  }

  /**
   * What the steps before this one found on the green run, with their look-alikes. A step that has been recorded again
   * since is left out: it has seen the changed page, and so perhaps the very element that is looked for.
   */
  seenBefore(key: RecordKey): Sighting[] {
    const written = this.ownStored(key)[0]?.order ?? 0;
    return this.steps
      .slice(0, Math.max(0, this.steps.indexOf(key)))
      .slice(-EARLIER_STEPS)
      .flatMap((step) => this.ownStored(step).slice(0, 1))
      .filter(({ order }) => order < written)
      .map((stored) => this.open(stored))
      .flatMap(({ targets, rivals }) => [...targets, ...rivals]);
  }

  find(key: RecordKey): GreenRecord | undefined {
    const all = this.nearestFirst(this.recall.recordsOf(key), key);
    const isShared = ({ page, body }: StoredRecord): boolean =>
      page === key.page && page.startsWith('/') && !body.includes('‹');
    const stored = all.find(({ test }) => test === key.test) ?? all.find(isShared);
    return stored ? this.open(stored) : this.withNewArguments(key);
  }

  async toEntry(key: RecordKey, look: Look, waitedMs: number, driver: Driver, picture?: Picture): Promise<RecordEntry> {
    const { status, pending, failed, hasThrown } = driver.activity();
    const uncaught = hasThrown ? (await driver.errors()).uncaught : [];
    const noise = [...new Set([...[...pending, ...failed].map(({ shape }) => shape), ...uncaught.map(errorShape)])];
    const capture = look.capture as Capture;
    for (const markup of [...capture.ancestors, ...capture.elements]) markup.ref = 0;
    const body: RecordBody = { capture, waitedMs, status, noise, ...(picture && { picture }) };
    return { ...key, shape: shapeOf(key.selector), print: look.print, body: this.typed.stringify(body) };
  }

  add(entry: RecordEntry): void {
    this.fresh.push(entry);
  }

  takeFresh(): RecordEntry[] {
    const { fresh } = this;
    this.fresh = [];
    return fresh;
  }

  private ownStored(key: RecordKey): StoredRecord[] {
    const all = this.nearestFirst(this.recall.recordsOf(key), key);
    return all.filter(({ test, page }) => test === key.test && page === key.page);
  }

  private nearestFirst(records: StoredRecord[], key: RecordKey): StoredRecord[] {
    const distance = ({ page, use }: StoredRecord): number => (page === key.page ? 0 : 1000) + Math.abs(use - key.use);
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
      return this.open({ ...stored, body });
    }
    return undefined;
  }

  private open({ body, page, print, commit }: StoredRecord): GreenRecord {
    const parsed = this.typed.parse<RecordBody>(body);
    return { ...toRecord(parsed.capture), ...parsed, address: page, print, commit };
  }
}

/** A timestamp, a counter or a random token, as opposed to a word that someone chose. */
const isRunData = (text: string): boolean =>
  !/["\\]/.test(text) && /\d{3}|[a-z]\d+[a-z]|\d[a-z]+\d|[\da-z]{5}\d|\d[\da-z]{5}/i.test(text);
