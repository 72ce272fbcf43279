import { quoted } from '../describe-element.js';
import type { Sighting } from '../element-record.js';
import { isNegative } from '../meaning.js';
import type { Pairing } from '../pairing.js';
import { markupWords } from '../traits.js';
import { overlap } from '../words.js';

/** Rule 1: "No results for kettle" holds the text of the result, and says that it is not there. */
export function mereMention({ target, candidate, anchors }: Pairing): string | undefined {
  if (target.kind !== 'content' || anchors.length > 0) return undefined;
  const denialAround = ({ label, context }: Sighting): string | undefined =>
    [label, ...(context.item?.texts ?? [])].find(isNegative);
  const denial = denialAround(candidate);
  const isOtherMarkup = target.tag !== candidate.tag && overlap(markupWords(target), markupWords(candidate)) === 0;
  return denial && isOtherMarkup && !denialAround(target) ? `it is only mentioned beside ${quoted(denial)}` : undefined;
}
