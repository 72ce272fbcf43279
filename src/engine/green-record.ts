import type { Activity } from '../driver/activity.js';
import type { RequestNote } from '../driver/capabilities.js';
import type { Look } from '../driver/look.js';
import { errorShape } from '../effects/error-shape.js';
import type { Screenshot } from '../events/finding.js';
import type { ElementRecord } from '../match/element-record.js';
import type { Capture } from '../snapshot/facts.js';

/** A green step, as the memory keeps it. */
export interface RecordBody extends Pick<ElementRecord, 'wasFirstOfSeveral'> {
  capture: Capture;
  /** How long the step waited for its element. */
  waitedMs: number;
  status: number | undefined;
  /** The shape of the page's address. In the record's key, typed values are hidden for good. */
  address?: string;
  /** The requests that were under way or had failed, and the errors, that did not stop the step from passing. */
  noise: string[];
  /** The kinds of the requests and busy indicators that were still pending when the element was there, so are not waited for. */
  background?: string[];
  picture?: Screenshot;
  /** The page has shown something like the element before the element itself, so the step is never healed early. */
  hasStandIn?: true;
  /** The page was the one that the test's own `goto` had asked for. */
  wasAtDestination?: true;
}

/** What a step saw, and what the page was doing at that moment. */
export type Seen = Pick<RecordBody, 'waitedMs' | 'picture' | 'wasFirstOfSeveral'> & { look: Look; activity: Activity };

export interface GreenRecord extends ElementRecord, RecordBody {
  /** The shape of the address at which it was recorded. */
  address: string;
  fingerprint: string;
  commit: string | undefined;
  /** This test made it, at this address or at one that the page had before. */
  isOwn?: boolean;
  /** Where the test's own `goto` has put the step this time, if nothing since should have taken it elsewhere. */
  destination?: string | undefined;
  /** Whether a green run of this test had a failed request or an error at any time, and not only beside this step. */
  isUsual?(fault: RequestNote | string): boolean;
}

/** A failed request or an error that the green run had too is no evidence. */
export function isNewFault(record: GreenRecord | undefined, fault: RequestNote | string): boolean {
  return (
    !record?.noise.includes(typeof fault === 'string' ? errorShape(fault) : fault.shape) && !record?.isUsual?.(fault)
  );
}
