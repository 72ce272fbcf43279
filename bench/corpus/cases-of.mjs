import { byAnswer } from './selectors.mjs';

/**
 * A target's case, and its twin on the same page without the target. A target that the new page lacks has only the
 * second. An id reads `set/kind/page/target`, and ends in `/twin` where the heal must be refused.
 */
export function casesOf(folderId, { name, action, selector, isGone = false }) {
  const id = `${folderId}/${name}`;
  const twin = { id: `${id}/twin`, selector, action, expected: null };
  if (isGone) return [twin];
  return [
    { id, selector, action, expected: byAnswer(name) },
    { ...twin, without: byAnswer(name) },
  ];
}

export const isTwin = ({ id }) => id.endsWith('/twin');
