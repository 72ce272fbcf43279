import type { Rule } from '../pair.js';
import { ignoresText, textsAsked } from '../question.js';
import { hasWords } from '../text/words.js';

const GREY = 40; // Of 255. A colour whose channels differ by less has no hue to speak of.
const OTHER_HUE = 50; // Degrees: from red to yellow, or from green to blue. Less is another shade.

/** Where an assertion names an element by a hook alone, its look is all that it checks. A new theme may change any look. */
export const otherLook: Rule = ({ target, candidate, question, record }) => {
  if (!ignoresText(question.purpose) || textsAsked(question).length > 0) return undefined;
  const isSameTheme = record.page.theme === question.page.theme;
  const isRedrawn =
    !hasWords(target.text) && target.drawing && candidate.drawing && target.drawing !== candidate.drawing;
  const isRecoloured = target.colours?.some((colour, at) => isOtherHue(colour, candidate.colours?.[at] ?? colour));
  if (isRedrawn && (isRecoloured || !question.alignment?.isNewRelease())) return { key: 'other-drawing' };
  if (isRecoloured && isSameTheme) return { key: 'other-colour' };
  if (isRedrawn && isSameTheme) return { key: 'other-drawing', doubt: 'evidence' };
  const lost = candidate.parts && target.parts?.find((part) => !candidate.parts?.includes(part));
  if (lost) return { key: 'lost-part', asked: lost, doubt: 'evidence' };
  const hasGainedText = target.parts && !target.parts.includes('text') && candidate.parts?.includes('text');
  return hasGainedText ? { key: 'reworded-text', before: '', now: candidate.text, doubt: 'wording' } : undefined;
};

function isOtherHue(before: string, now: string): boolean {
  const was = hueOf(before);
  const is = hueOf(now);
  if (was === undefined || is === undefined) return was !== is;
  return 180 - Math.abs(Math.abs(was - is) - 180) >= OTHER_HUE;
}

/** In degrees, for `#rrggbb`. A grey and a transparent ground have none. */
function hueOf(colour: string): number | undefined {
  const [red = 0, green = 0, blue = 0] = (colour.match(/\w\w/g) ?? []).map((channel) => Number.parseInt(channel, 16));
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < GREY) return undefined;
  return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
}
