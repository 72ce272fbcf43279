import type { Markup } from '../../snapshot/facts.js';
import { lineOf, type SeenElement, titleOf } from '../element-record.js';
import { namesOf } from '../hooks.js';
import type { Rule } from '../pair.js';
import { isGenerated } from '../text/words.js';

const ANCESTORS = 8; // Those further up are the same on every screen.

/**
 * Rule "known rival", over time: a candidate that looks just as something did at an earlier step of the green run has
 * not been renamed. The app has not moved on, as when "Next" never turns into "Finish".
 */
export const earlierScreen: Rule = ({ target, candidate, question: { earlier = [], purpose } }) => {
  // The text that a step reads is data, and may be what it was a step ago.
  const isWordedAlike = titleOf(candidate) === titleOf(target) || (purpose.readsText && target.kind === 'content');
  const alike = earlier.filter((seen) => titleOf(seen) === titleOf(candidate) && seen.label === candidate.label);
  const isLeftOver = [ownMarkup, markupAround].some(
    (markupOf) =>
      alike.some((seen) => markupOf(seen) === markupOf(candidate)) &&
      !(isWordedAlike && markupOf(target) === markupOf(candidate)),
  );
  return isLeftOver ? { key: 'earlier-screen' } : undefined;
};

const ownMarkup = (markup: Markup): string =>
  [markup.tag, markup.attrs.name, ...namesOf(markup).sort()].filter((name) => name && !isGenerated(name)).join(' ');

const markupAround = (element: SeenElement): string =>
  lineOf(element)
    .slice(0, 1 + ANCESTORS)
    .map(ownMarkup)
    .join(' < ');
