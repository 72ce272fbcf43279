import { brokenText } from '../match/text/broken-text.js';
import type { ReasonKey } from '../reasons/reason.js';
import type { Runs } from './comparison.js';
import { factsOf } from './effect.js';
import type { Departure } from './find-departure.js';
import { reportsFailure } from './says-the-same.js';

/** The reasons that no release means to give. */
const FAULTS: ReasonKey[] = [
  ...(['new-failure', 'new-error', 'entry-lost', 'write-repeated'] as const),
  ...(['unreachable', 'http-error', 'page-refuses', 'request-failed', 'page-threw'] as const),
  ...(['error-layer', 'broken-layer', 'invisible-layer'] as const),
  ...(['missing-value', 'template-hole', 'markup-as-text', 'garbled-letters', 'translation-key'] as const),
];

export const isFault = (key: ReasonKey | undefined): boolean => key !== undefined && FAULTS.includes(key);

/** Whether a text has become a broken one, or the report of a failure. */
export const hasTurnedBad = (before: string, now: string): boolean =>
  brokenText(before, now) !== undefined || (reportsFailure(now) && !reportsFailure(before));

/** Whether an action has left its baseline by a fault: something broke, the app says so, or its write is simply gone. */
export function leftByFault({ reason, index, swap }: Departure, { run }: Runs): boolean {
  if (reason.key === 'other-shown') return hasTurnedBad(swap?.before ?? '', swap?.now ?? reason.now);
  const observed = run[index];
  const isDead = reason.key === 'write-missing' && observed !== undefined && factsOf(observed, 'change').length === 0;
  return isDead || isFault(reason.key);
}
