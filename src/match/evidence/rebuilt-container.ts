import type { Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { unitHolds } from '../holds.js';
import { AGREEMENT, RENAME, UNMOVED } from '../thresholds.js';
import { hasWords, type Pairing } from './pairing.js';

/**
 * Rule "stale part": whether the page shows that a scope has only been rebuilt. Its content being found again does not,
 * since that may have gone to another container. So the scope was the control's own wrapper; or the page around it was
 * renamed too, and it is in no other known container and under no new caption.
 */
export function isRebuilt(unit: Unit, old: Markup, pairing: Pairing): boolean {
  const { target, candidate, question, hadTwins, neighbours = 0 } = pairing;
  const { alignment, candidates } = question;
  if (!alignment || !candidate.visible || candidates.some((other) => unitHolds(unit, other))) return false;
  const [was, is] = [target.context, candidate.context];
  const isWrapper = target.kind !== 'content' && !hadTwins && alignment.isWrapper(old, target);
  if (isWrapper && neighbours >= AGREEMENT.half && was.heading === is.heading) return true;
  if (alignment.renamesOutside(old) < RENAME.ofARelease) return false;
  const isAnother = (step: Markup): boolean =>
    alignment.standingOf(old, step) === 'another' || alignment.isAnotherContainer(old, step);
  if (candidate.lineage.some(isAnother)) return false;
  // Which dialog it is, is judged by its title.
  if (was.dialog !== '' && is.dialog !== '') return true;
  const added = alignment.newlyAbove(old, candidate);
  const hasNewCaption = candidates.some(
    ({ ref, kind, text }) => kind === 'content' && hasWords(text) && added.includes(ref),
  );
  return !hasNewCaption && (was.heading === '' || was.heading === is.heading || neighbours >= UNMOVED);
}
