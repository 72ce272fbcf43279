import type { Reason } from '../../reasons/reason.js';
import { type SeenElement, titleOf } from '../element-record.js';
import { hasWords, type Pairing } from '../evidence/pairing.js';
import { type Swap, swapsIn } from '../evidence/swaps.js';
import { markupWords } from '../evidence/traits.js';
import { areAlternatives } from '../text/meaning.js';
import { isGenerated, PART_WORDS, stateOf, TONES, wordsOf } from '../text/words.js';

/** Words for how a thing is, beyond the states that `stateOf` knows. */
const QUALITY =
  /^(red|green|blue|yellow|orange|amber|purple|gr[ae]y|black|white|dark|light|high|medium|low|strong|weak|good|bad|positive|negative|critical|sent|draft|guest)$/;
const PARTICIPLE = /^\p{L}{3,}ed$/u;
export const STAND_IN = /^(skeleton|placeholder|shimmer|ghost|fallback|error|empty)$/;

/** Rule "identity": an assertion may check nothing but the name. `theme-light` is no new name for `theme-dark`. */
export function otherVariant(pairing: Pairing): Reason | undefined {
  const { target, candidate, question } = pairing;
  if (!question.purpose.asserts) return undefined;
  const swap = swapsIn(pairing).find((next) => isVariant(next, pairing));
  if (swap) return { key: 'other-variant', asked: swap.asked, heir: swap.heir };
  const standsIn = (element: SeenElement): boolean => markupWords(element).some((word) => STAND_IN.test(word));
  const isStandIn =
    candidate.kind === 'content' && !hasWords(candidate.text) && standsIn(candidate) && !standsIn(target);
  return isStandIn ? { key: 'stand-in' } : undefined;
}

function isVariant({ asked, was, is, isClass, isOwnEnding }: Swap, { target, candidate, question }: Pairing): boolean {
  const isRespelt = (stateOf(was) ?? was) === (stateOf(is) ?? is);
  if (isRespelt || isGenerated(asked) || PART_WORDS.has(was) || PART_WORDS.has(is)) return false;
  // The element still says what its old name said.
  if (wordsOf(titleOf(candidate)).includes(was)) return false;
  if (QUALITY.test(was) || QUALITY.test(is) || areAlternatives(was, is)) return true;
  const state = stateOf(was);
  if (state && (isOwnEnding || !TONES.includes(state))) return true;
  if (isOwnEnding && (PARTICIPLE.test(was) || PARTICIPLE.test(is))) return true;
  const isModifier = isClass && target.classes.some((name) => candidate.classes.includes(name));
  const isMute = target.kind === 'content' && !hasWords(titleOf(target));
  return isOwnEnding && !question.purpose.readsText && (isModifier || isMute);
}
