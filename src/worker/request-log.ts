import type { Activity } from '../driver/activity.js';
import type { RequestNote } from '../driver/capabilities.js';
import { isFault } from './request-note.js';

/** A request that comes back this often with no step in between is polling: the same one, or with another cursor. */
const POLLING = { same: 2, alike: 3 };
const MOST_FAILURES = 20; // The latest failed requests that are kept. A diagnosis shows fewer.

/** The requests of one page's current document that are under way or have failed. `Key` names a request. */
export class RequestLog<Key> {
  failed: Activity['failed'] = [];
  private readonly underWay = new Map<Key, RequestNote>();
  private readonly repeats = new Map<string, number>();

  /** The test has acted or navigated, so the next requests are its own doing, and no round of a poll. */
  stepBegins(): void {
    this.repeats.clear();
  }

  pending(counts: (request: Key) => boolean = () => true): RequestNote[] {
    const isPolling = ({ shape, kind }: RequestNote): boolean =>
      (this.repeats.get(shape) ?? 0) >= POLLING.same || (this.repeats.get(kind) ?? 0) >= POLLING.alike;
    return [...this.underWay].flatMap(([request, note]) => (!isPolling(note) && counts(request) ? [note] : []));
  }

  started(request: Key, note: RequestNote | undefined): void {
    if (note) this.underWay.set(request, note);
  }

  /** Gives `true` if the answer is the page's next document. */
  answered(request: Key, status: number, isNavigation: boolean): boolean {
    const note = this.underWay.get(request);
    if (note) this.underWay.set(request, { ...note, isAnswered: true });
    const isNewDocument = isNavigation && (status < 300 || status >= 400) && status !== 204;
    if (isNewDocument) {
      this.failed = [];
      for (const other of this.underWay.keys()) if (other !== request) this.underWay.delete(other);
    } else if (note && status >= 400) this.fail(note, `HTTP ${status}`, status);
    return isNewDocument;
  }

  ended(request: Key, error?: string): void {
    const note = this.underWay.get(request);
    if (!note) return;
    this.underWay.delete(request);
    for (const name of [note.shape, note.kind]) this.repeats.set(name, (this.repeats.get(name) ?? 0) + 1);
    if (error && isFault(error)) this.fail(note, error, 0);
  }

  private fail(note: RequestNote, failure: string, status: number): void {
    const others = this.failed.filter(({ shape }) => shape !== note.shape);
    this.failed = [...others, { ...note, failure, status }].slice(-MOST_FAILURES);
  }
}
