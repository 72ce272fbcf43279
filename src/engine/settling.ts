import type { Cursor, RequestNote, Status } from '../driver/capabilities.js';
import type { Driver } from '../driver/driver.js';
import { statusOf } from '../driver/questions.js';
import { frameOf } from './detector.js';
import type { GreenRecord } from './green-record.js';
import { now } from './pause.js';

/** A step that had to wait on the green run gets this much longer, as on a loaded machine, before an early heal. */
export const SLOW_STEP = { from: 100, times: 3, plus: 500 };

/**
 * Follows a page while a step waits. The page has settled when it does nothing but what it always does: what it also
 * did beside the element on the green run, and changes of a kind that it has made before in this wait.
 */
export class Settling {
  /** Counts the looks that have found something new. */
  changes = 0;
  isBusy = true;
  private cursor: Cursor | undefined;
  private readonly seen = new Set<string>();
  private since = now();
  private lookedAt = now();

  constructor(
    private readonly driver: Driver,
    private readonly record: GreenRecord | undefined,
  ) {}

  /** For how long it had been settled at the last look. */
  get settledMs(): number {
    return this.lookedAt - this.since;
  }

  async look(selector: string): Promise<void> {
    const { driver, cursor, seen } = this;
    const frame = frameOf({ driver, selector });
    const status = (await statusOf(driver, frame, cursor)) ?? (await statusOf(driver, [], cursor));
    const isNew = status?.cursor.document !== cursor?.document || status?.changes.some((kind) => !seen.has(kind));
    for (const kind of status?.changes ?? []) seen.add(kind);
    this.cursor = status?.cursor;
    this.isBusy = !status || busyness(driver, this.record, status) !== undefined;
    this.lookedAt = now();
    if (isNew) this.changes++;
    if (isNew || this.isBusy) this.since = this.lookedAt;
  }
}

/** A request's entry in a record's `background`. An answered one may have brought the element, so it is waited for until answered. */
export const asBackground = ({ kind, isAnswered }: RequestNote): string => (isAnswered ? `${kind} answered` : kind);

/** The evidence that the page is still working on something that the step may need. */
export function busyness(driver: Driver, record?: GreenRecord, status?: Status): string | undefined {
  // Older records have no `background`, and list pending requests under `noise`.
  const usual = [...(record?.background ?? record?.noise ?? [])];
  const request = driver.network
    ?.activity()
    .pending.find((note) => ![note.kind, note.shape, asBackground(note)].some((name) => usual.includes(name)));
  if (request) return `the request ${request.line} was under way`;
  if (status?.isLoading) return 'the document is still loading';
  for (const { kind, text } of status?.indicators ?? []) {
    if (!usual.includes(kind)) return `the page shows a busy indicator${text ? ` ("${text}")` : ''}`;
    // Each indicator of the green run excuses only one now.
    usual.splice(usual.indexOf(kind), 1);
  }
  return undefined;
}
