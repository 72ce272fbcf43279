import type { Doubt } from '../../reasons/reason.js';
import type { Pairing } from '../evidence/pairing.js';
import { lostAccessibility } from './lost-accessibility.js';
import { otherAddress } from './other-address.js';
import { otherKey } from './other-key.js';
import { otherOffer } from './other-offer.js';
import { otherPicture } from './other-picture.js';
import { otherQuestion } from './other-question.js';
import { reworded } from './reworded.js';
import { unprovenContainer } from './unproven-container.js';

/** Each gives a reason why the change to an element may be a bug, even if it is the same element. */
const CHECKS: ((pairing: Pairing) => Doubt | undefined)[] = [
  lostAccessibility,
  otherAddress,
  otherKey,
  unprovenContainer,
  otherOffer,
  otherQuestion,
  // Last, since an option or a model may set them aside, and that must not hide another.
  otherPicture,
  reworded,
];

export function doubtOf(pairing: Pairing): Doubt | undefined {
  for (const check of CHECKS) {
    const doubt = check(pairing);
    if (doubt) return doubt.doubt === 'wording' && pairing.question.healsRewording ? undefined : doubt;
  }
  return undefined;
}

/** Every change of wording that a pairing has: that of its dialog, of its icon and of its own words. */
export const rewordingsOf = (pairing: Pairing): { before: string; now: string }[] =>
  CHECKS.map((check) => check(pairing)).flatMap((doubt) =>
    doubt?.doubt === 'wording' && 'before' in doubt ? { before: doubt.before, now: doubt.now } : [],
  );
