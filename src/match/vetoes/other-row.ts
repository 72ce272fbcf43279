import type { Reason } from '../../reasons/reason.js';
import { titleOf } from '../element-record.js';
import { hasWords, isMisread, type Pairing } from '../evidence/pairing.js';
import { conflictBetween, isDestructive } from '../text/meaning.js';
import { sharesWord, squash } from '../text/words.js';
import { LEVELS, SMALL_BLOCK } from '../thresholds.js';

/** Rule "meaning": the same button in another row is another button. */
export function otherRow(pairing: Pairing): Reason | undefined {
  const { target, candidate, anchors, hadTwins, sameName, question } = pairing;
  const [was, is] = [target.context.item, candidate.context.item];
  if (!was || was.keys.length === 0) return undefined;
  const isPinned =
    question.scope?.refs.size === 1 &&
    candidate.lineage.slice(0, LEVELS.row).some(({ ref }) => question.scope?.refs.has(ref));
  if (anchors.length > 0 || (isPinned && was.row && question.units.some(({ query }) => query?.by === 'has-text')))
    return undefined;

  // A text that is its own, like a headline or a link's, says more than whatever stands beside it.
  const speaksForItself =
    !hadTwins && sameName && /\p{L}{2}/u.test(titleOf(target)) && (target.kind === 'content' || target.tag === 'a');
  if (speaksForItself) return undefined;
  if (!was.row) {
    const isSamePlace = is?.shape === was.shape && target.kind === 'control' && was.texts.length <= SMALL_BLOCK;
    const [before, now] = [was.texts.join(' '), is?.texts.join(' ') ?? ''];
    // A button that destroys is about what stands beside it, wherever the two have moved.
    const isBound = isSamePlace || (target.kind === 'control' && isDestructive(titleOf(target)));
    const isReplaced =
      is && isBound && (!sharesWord(before, now) || (/[?？]/.test(before) && conflictBetween(before, now)));
    return isReplaced && was.texts[0] !== target.context.heading
      ? { key: 'other-owner', before: was.texts[0] ?? '', now: is.texts[0] ?? '' }
      : undefined;
  }
  const isLoneField = !hadTwins && target.kind !== 'control' && target.kind !== 'content' && hasWords(target.name);
  if (isLoneField || (!hadTwins && !is?.row)) return undefined;
  const { heading } = candidate.context;
  const around = [...(is?.texts ?? []), heading, candidate.label, candidate.before, candidate.text].map(squash);
  const needed = [was.keys[0], was.keys.find((key) => /\p{L}/u.test(key))];
  const missing = needed.find((key) => key !== undefined && !around.includes(squash(key)));
  if (missing === undefined || isMisread(pairing, missing, is?.keys[0] ?? '')) return undefined;
  return { key: 'other-row', before: missing, now: is?.keys[0] ?? '' };
}
