import { type Decision, HIDDEN } from '../events/decision.js';

/** One at the end of a long name may be cut off. */
const MARKER = /‹[^‹›]+›|‹[^‹›"]*…/g;

/** A decision that is fit to commit. Even a marker goes, since it may hold a digest of what it hides. */
export function withoutData<Kind extends Decision>({ decision, id, ...texts }: Kind): Kind {
  const hidden = Object.entries(texts).map(([name, text]) => [name, String(text).replace(MARKER, HIDDEN)]);
  return { decision, id, ...Object.fromEntries(hidden) };
}
