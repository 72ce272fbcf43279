import type { Reason } from '../../reasons/reason.js';
import type { Markup } from '../../snapshot/facts.js';
import { type SeenElement, testIdOf, titleOf } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { isGenerated } from '../text/words.js';
import { LEVELS } from '../thresholds.js';

/**
 * Rule "known rival", over time: a candidate that looks just as something did at an earlier step of the green run has
 * not been renamed. The app has not moved on, as when "Next" never turns into "Finish".
 */
export function earlierScreen({ target, candidate, question: { earlier = [], purpose } }: Pairing): Reason | undefined {
  // The text that a step reads is data, and may be what it was a step ago.
  const isWordedAlike = titleOf(candidate) === titleOf(target) || (purpose.readsText && target.kind === 'content');
  const alike = earlier.filter((seen) => titleOf(seen) === titleOf(candidate) && seen.label === candidate.label);
  const isLeftOver = [ownLook, lineLook].some(
    (lookOf) =>
      alike.some((seen) => lookOf(seen) === lookOf(candidate)) &&
      !(isWordedAlike && lookOf(target) === lookOf(candidate)),
  );
  return isLeftOver ? { key: 'earlier-screen' } : undefined;
}

function ownLook(markup: Markup): string {
  const { tag, attrs, classes } = markup;
  const names = [attrs.id ?? '', attrs.name ?? '', testIdOf(markup), ...classes.toSorted()];
  return [tag, ...names.filter((name) => name && !isGenerated(name))].join(' ');
}

const lineLook = (element: SeenElement): string =>
  [element, ...element.lineage.slice(0, LEVELS.surroundings)].map(ownLook).join(' < ');
