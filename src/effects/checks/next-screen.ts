import { quoted } from '../../portable/text.js';
import type { Check } from '../comparison.js';
import { factsOf } from '../effect.js';
import { isOfWords } from '../to-baseline.js';

/** Two screens of one app share a few words, such as those of its bars, and one screen may show other data. */
const MOST_OF_ANOTHER = 0.25;

/** A native screen has no address, so it is known by the words that came with it. */
export const nextScreen: Check = (comparison) => {
  const { before, now, page, step, lines = now.came } = comparison;
  if (!page) return undefined;
  const [move] = factsOf(now, 'screen');
  const [words = ''] = [...page.headings, ...(now.came ?? [])];
  const reason = { key: 'other-destination', step, recorded: undefined, now: `the screen ${quoted(words)}` } as const;
  if (factsOf(before, 'screen').length === 0)
    return move && !move.isOurs && comparison.wasInTime(move) ? { answer: 'different', reason } : undefined;
  const recorded = comparison.expected('screen').length > 0 ? (before.came ?? []).filter(isOfWords) : [];
  const shown = comparison.digestsOf(lines);
  const again = recorded.filter((line) => shown.has(line));
  if (recorded.length === 0 || again.length > MOST_OF_ANOTHER * recorded.length) return undefined;
  return move
    ? { answer: 'different', reason, mayPass: true }
    : { answer: 'worse', reason: { key: 'no-destination', step, recorded: 'the next screen' }, mayPass: true };
};
