import type { Reason } from '../../reasons/reason.js';
import type { SeenElement } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { markupWords } from '../evidence/traits.js';
import { isNegative } from '../text/meaning.js';
import { overlap } from '../text/words.js';

/** Rule "identity": "No results for kettle" holds the text of the result, and says that it is not there. */
export function mereMention({ target, candidate, anchors }: Pairing): Reason | undefined {
  if (target.kind !== 'content' || anchors.length > 0) return undefined;
  const denialAround = ({ label, context }: SeenElement): string | undefined =>
    [label, ...(context.item?.texts ?? [])].find(isNegative);
  const denial = denialAround(candidate);
  const isOtherMarkup = target.tag !== candidate.tag && overlap(markupWords(target), markupWords(candidate)) === 0;
  return denial && isOtherMarkup && !denialAround(target) ? { key: 'mere-mention', text: denial } : undefined;
}
