import { activityOf, errorsOf } from '../driver/activity.js';
import type { Driver } from '../driver/driver.js';
import { errorShape } from '../effects/error-shape.js';
import type { RecordEntry, RecordKey } from '../events/memory-entry.js';
import type { Capture } from '../snapshot/facts.js';
import type { RecordBody, Seen } from './green-record.js';
import type { Handlings } from './handlings.js';
import { isAddressOf, type Navigation } from './navigation.js';
import { holdsTypedCode } from './privacy/hidden-keys.js';
import type { TypedValues } from './privacy/typed-values.js';
import { shapeOf } from './selector-arguments.js';
import { asBackground } from './settling.js';
import { Skeletons } from './skeletons.js';

/** The records that a test makes. They are held until it ends, since a value that it types later must be hidden too. */
export class NewRecords {
  readonly skeletons: Skeletons;
  private entries: RecordEntry[] = [];

  constructor(
    private readonly typed: TypedValues,
    private readonly handlings: Handlings,
    private readonly navigation: Navigation,
  ) {
    this.skeletons = new Skeletons(typed);
  }

  async toEntry(key: RecordKey, { look, activity, ...seen }: Seen, driver: Driver): Promise<RecordEntry> {
    const { pending, failed, hasThrown } = activityOf(driver);
    const uncaught = hasThrown ? (await errorsOf(driver)).uncaught : [];
    const noise = [...new Set([...[...pending, ...failed].map(({ shape }) => shape), ...uncaught.map(errorShape)])];
    const background = [...new Set(activity.pending.map(asBackground)), ...(look.indicators ?? [])];
    const capture = look.capture as Capture;
    for (const markup of [...capture.ancestors, ...capture.elements]) markup.ref = 0;
    const body: RecordBody = { capture, noise, background, status: activity.status, address: activity.page, ...seen };
    if (isAddressOf(this.navigation.destination, activity.page)) body.wasAtDestination = true;
    const skeleton = look.skeleton && this.skeletons.receive(look.skeleton);
    const shape = shapeOf(key.selector);
    return { ...key, shape, print: look.fingerprint, body: this.typed.stringify(body), skeleton };
  }

  add(entry: RecordEntry): void {
    this.entries.push(entry);
  }

  take(): RecordEntry[] {
    const { entries } = this;
    this.entries = [];
    const kept = entries.filter((entry) => !holdsTypedCode(entry, this.typed));
    return this.handlings.addTo(kept.map((entry) => this.finish(entry)));
  }

  /** Hides what has become known since an entry was made. A fingerprint that covers a code could give it away. */
  finish(entry: RecordEntry): RecordEntry {
    const body = this.typed.sealLater(entry.body);
    const print = this.typed.hidesCode(body) ? entry.print.replace(/:.*/, ':hidden') : entry.print;
    return { ...entry, body, print, skeleton: entry.skeleton && this.skeletons.finish(entry.skeleton) };
  }
}
