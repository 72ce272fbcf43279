import type { Doubt } from '../../reasons/reason.js';
import { titleOf } from '../element-record.js';
import { hasSameDrawing, hasWords, type Pairing } from '../evidence/pairing.js';
import { swapsIn } from '../evidence/swaps.js';
import { conceptOf, PART_WORDS } from '../text/words.js';

/** An icon with no words says what its class calls it, so `icon-pen` becoming `icon-bin` rewords it. */
export function otherPicture(pairing: Pairing): Doubt | undefined {
  const { target, question } = pairing;
  if (question.purpose.need !== 'click' || hasWords(titleOf(target)) || hasSameDrawing(pairing)) return undefined;
  const swap = swapsIn(pairing).find(
    ({ was, is, isClass, isOwnEnding }) =>
      isClass && isOwnEnding && conceptOf(was) !== conceptOf(is) && !PART_WORDS.has(was) && !PART_WORDS.has(is),
  );
  return swap && { doubt: 'wording', key: 'reworded-control', before: swap.asked, now: swap.heir };
}
