import type { Token } from '../../selector/units.js';
import { quoted } from '../describe-element.js';
import { isInNamedRow } from '../element-record.js';
import { tokenHolds } from '../holds.js';
import type { Pairing } from '../pairing.js';
import { isTestId } from '../test-id.js';
import type { Doubt } from '../verdict.js';
import { without, wordsOf, wordsOfName } from '../words.js';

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
    const why = `the locator asks for ${quoted(token.source)}, and its value is another`;
    return [{ key: 'scope', why, check: 'that it is the same item, and not another in its place' }];
  };
  return question.units
    .slice(question.scope?.units ?? 0)
    .flatMap(({ tokens }) => tokens)
    .flatMap(doubtAbout)[0];
}
