import { type Decision, HIDDEN } from '../events/decision.js';

/** A decision that is fit to commit. Even a marker goes, since it may hold a digest of what it hides. */
export function withoutData<Kind extends Decision>({ decision, id, ...texts }: Kind): Kind {
  const hidden = Object.entries(texts).map(([name, text]) => [name, String(text).replace(/‹[^‹›]+›/g, HIDDEN)]);
  return { decision, id, ...Object.fromEntries(hidden) };
}
