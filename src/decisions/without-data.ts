import { Scrubber } from '../engine/privacy/scrubber.js';
import { type Decision, HIDDEN } from '../events/decision.js';

/** One at the end of a long name may be cut off. */
const MARKER = /‹[^‹›]+›|‹[^‹›"]*…/g;

/**
 * A decision that is fit to commit. It may come from a memory or a report that hid less than we do now. Even a marker
 * goes, since it may hold a digest of what it hides.
 */
export function withoutData<Kind extends Decision>({ decision, id, ...texts }: Kind): Kind {
  const scrubber = new Scrubber();
  const hidden = Object.entries(texts).map(([name, text]) => [
    name,
    scrubber.hide(String(text)).replace(MARKER, HIDDEN),
  ]);
  return { decision, id, ...Object.fromEntries(hidden) };
}
