import type { Doubt } from '../../reasons/reason.js';
import type { Markup } from '../../snapshot/facts.js';
import type { Pairing } from '../evidence/pairing.js';
import { markupWords } from '../evidence/traits.js';
import { overlap, wordsOf } from '../text/words.js';
import { SHORTEST_SENTENCE } from '../thresholds.js';

/**
 * "Accept" or "OK" answers the sentence before it. Where that sentence, the button's own names and those of its
 * container have all become others, only a word is left that any banner might have.
 */
export function otherOffer({ target, candidate, anchors }: Pairing): Doubt | undefined {
  if (target.role !== 'button' || anchors.length > 0) return undefined;
  const areUnrelated = (was: Markup | undefined, is: Markup | undefined): boolean => {
    const [old = [], fresh = []] = [was, is].map((markup) => markup && markupWords(markup));
    return old.length > 0 && fresh.length > 0 && overlap(old, fresh) === 0;
  };
  const sentence = wordsOf(candidate.before);
  const isOther = sentence.length >= SHORTEST_SENTENCE && overlap(wordsOf(target.before), sentence) === 0;
  return isOther && areUnrelated(target, candidate) && areUnrelated(target.lineage[0], candidate.lineage[0])
    ? { doubt: 'scope', key: 'other-offer', text: candidate.before }
    : undefined;
}
