import type { Doubt } from '../../reasons/reason.js';
import type { Token } from '../../selector/locator.js';
import { isInNamedRow, isTestId } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { tokenHolds } from '../holds.js';
import { staleTokens } from '../question.js';
import { without, wordsOf, wordsOfName } from '../text/words.js';

/** `[data-author="ines"]` may be the only thing that says whose item it is. A row with words of its own says more. */
export function otherKey({ target, candidate, question }: Pairing): Doubt | undefined {
  if (isInNamedRow(target)) return undefined;
  const line = [candidate, ...candidate.lineage];
  const shown = wordsOf(`${candidate.name} ${candidate.text} ${candidate.label}`);
  const doubtAbout = (token: Token): Doubt[] => {
    if (token.type !== 'attribute' || !token.name.startsWith('data-') || isTestId(token.name, question)) return [];
    const now = line.map(({ attrs }) => attrs[token.name]).find((value) => value !== undefined);
    if (now === undefined || !token.value || line.some((step) => tokenHolds(token, step))) return [];
    // A value that the element still shows, or that is only spelt in another way, is no other item's.
    const words = wordsOfName(token.value);
    if (without(words, shown).length === 0 || words.join() === wordsOfName(now).join()) return [];
    return [{ doubt: 'scope', key: 'other-key', asked: token.source }];
  };
  return staleTokens(question).flatMap(doubtAbout)[0];
}
