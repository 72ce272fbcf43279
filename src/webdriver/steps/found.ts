import { type Handling, weightier } from '../../engine/handlings.js';
import type { RecordKey } from '../../events/memory-entry.js';
import { marked, UNKNOWN_ELEMENT } from '../../selector/selenium/parts.js';
import type { Held } from '../driver/held.js';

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

/** An element or a shadow root that the test has been given. */
export interface Found extends Held {
  usage: Usage;
  /** It is one item of a list. */
  isItem?: boolean;
  /** What the test has typed into it since it was cleared. */
  typed?: string;
}

const found = new WeakMap<object, Found>();

/** The usage of each `WebElementPromise` that a search has returned. */
export const promised: WeakMap<object, Usage> = new WeakMap();

export function noteFound(object: object, how: Pick<Found, 'selector' | 'path' | 'usage'> & Partial<Found>): void {
  found.set(object, { handle: object, ...how, selector: marked(how.selector, 'held'), path: marked(how.path, 'held') });
}

/** Also for what a script or a relative locator has found. */
export function foundAs(object: object): Found {
  if (!found.has(object)) noteFound(object, { selector: UNKNOWN_ELEMENT, path: UNKNOWN_ELEMENT, usage: new Usage() });
  return found.get(object) as Found;
}
