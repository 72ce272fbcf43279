import type { Reason } from '../../reasons/reason.js';
import type { Markup } from '../../snapshot/facts.js';
import { hasSameId, type Pairing } from '../evidence/pairing.js';
import { LEVELS } from '../thresholds.js';

/** Rule "meaning": what held the element, and is left behind without its words, is not the element. */
export function mereWrapper(pairing: Pairing): Reason | undefined {
  const { target, candidate } = pairing;
  if (hasSameId(pairing) || target.text === '' || candidate.text.includes(target.text)) return undefined;
  const isLike = ({ tag, classes }: Markup): boolean =>
    tag === candidate.tag && classes.join() === candidate.classes.join();
  const wasAround = candidate.classes.length > 0 && target.lineage.slice(0, LEVELS.wrapper).some(isLike);
  const isEmptied =
    target.kind === 'content' && candidate.text === '' && candidate.name === '' && candidate.tag !== target.tag;
  return !isLike(target) && (wasAround || isEmptied) ? { key: 'mere-wrapper' } : undefined;
}
