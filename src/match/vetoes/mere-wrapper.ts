import type { Markup } from '../../dom/facts.js';
import type { Pairing } from '../pairing.js';

/** Rule 3: what held the element, and is left behind without its words, is not the element. */
export function mereWrapper({ target, candidate, anchors }: Pairing): string | undefined {
  if (
    anchors.includes('id') ||
    anchors.includes('test id') ||
    target.text === '' ||
    candidate.text.includes(target.text)
  )
    return undefined;
  const isLike = ({ tag, classes }: Markup): boolean =>
    tag === candidate.tag && classes.join() === candidate.classes.join();
  const wasAround = candidate.classes.length > 0 && target.lineage.slice(0, 3).some(isLike);
  const isEmptied =
    target.kind === 'content' && candidate.text === '' && candidate.name === '' && candidate.tag !== target.tag;
  return !isLike(target) && (wasAround || isEmptied) ? 'it is only what held the element' : undefined;
}
