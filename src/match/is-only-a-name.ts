import type { Markup } from '../dom/facts.js';
import type { Token } from '../selector/units.js';
import { stateOf, TONES } from './concepts.js';
import { type Sighting, titleOf } from './element-record.js';
import { isGenerated, lastingWords } from './generated.js';
import type { Pairing } from './pairing.js';
import { PART_WORDS } from './part-words.js';
import { isTestId } from './test-id.js';
import { overlap, wordsOf } from './words.js';

/**
 * Whether a token's word for a state only names the element, as in `#open-menu`, `.error-text` or `.btn-danger`. It is
 * asked of a candidate that says the same as before and has no new state. `isOwn`: the token is about the element itself.
 */
export function isOnlyAName(token: Token, isOwn: boolean, { target, candidate, record, question }: Pairing): boolean {
  if (token.type === 'id' || (token.type === 'attribute' && isTestId(token.name, question))) return true;
  if (token.type !== 'class') return false;
  const words = lastingWords(token.value);
  const isTone = words.flatMap((word) => stateOf(word) ?? []).every((state) => TONES.includes(state));
  const isClicked = isOwn && target.kind === 'control' && !question.purpose.asserts;
  const said = isOwn && target.kind === 'control' ? wordsOf(titleOf(candidate)) : [];
  if ((isClicked && isTone) || words.every((word) => !stateOf(word) || said.includes(word))) return true;

  const holdersOf = (element: Sighting): Markup[] => (isOwn ? [element] : element.lineage);
  const classesOf = (element: Sighting): string[] => holdersOf(element).flatMap(({ classes }) => classes);
  // A state that is lost leaves nothing in its place, or what the element's look-alikes have.
  const known = [target, ...record.rivals].flatMap(classesOf);
  const heirs = classesOf(candidate).filter((name) => !known.includes(name));
  const isWholeName = holdersOf(target).some(({ classes }) => classes.join() === token.value);
  const isEnding = stateOf(words.at(-1) ?? '') !== undefined;
  if (heirs.length === 0) return false;
  const isPartName = (name: string): boolean =>
    isGenerated(name) || lastingWords(name).some((word) => PART_WORDS.has(word));
  if (isTone) return !isEnding || (isWholeName && heirs.some(isPartName));
  return !isEnding && (isClicked || overlap(words, heirs.flatMap(lastingWords)) === 0);
}
