import { type Handling, weightier } from '../../engine/handlings.js';
import type { RecordKey } from '../../events/memory-entry.js';

const latestWaits = new WeakMap<object, { selector: string; usage: Usage } | undefined>();

/** What the test does with the result of one search. */
export class Usage {
  /** Known before the search has ended, from a call such as `findElement(…).click()`. */
  announced: Handling | undefined;
  /** At the last look the element was hidden or gone, or the list was empty. */
  isAbsent = false;
  key: RecordKey | undefined;
  private seen: Handling = 'presence';
  /** The latest look that found it shown, and the wait that made it, if any. */
  private shown: { by: object | undefined } | undefined;
  private wasCheckedAsShown = false;
  private waitedBy: Usage | undefined;

  get handling(): Handling {
    return this.isAbsent && !this.wasCheckedAsShown ? weightier(this.seen, 'absence') : this.seen;
  }

  /** A wait that comes right before a search with its locator is made for that search's sake. */
  follow(driver: object, selector: string, isWait: boolean): void {
    const latest = latestWaits.get(driver);
    if (latest?.selector === selector && latest.usage !== this) this.waitedBy = latest.usage;
    this.waitedBy?.note(this.seen);
    latestWaits.set(driver, isWait ? { selector, usage: this } : undefined);
  }

  note(handling: Handling): void {
    this.seen = weightier(this.seen, handling);
    this.waitedBy?.note(handling);
  }

  /** A wait for absence sees its element at first too, which is no check that it shows. */
  noteLook(isShown: boolean, by: object | undefined): void {
    this.wasCheckedAsShown ||= this.shown !== undefined && (by === undefined || this.shown.by !== by);
    this.shown = isShown ? { by } : undefined;
    this.isAbsent = !isShown;
  }
}
