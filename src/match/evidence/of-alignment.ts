import type { Reason } from '../../reasons/reason.js';
import { namesOf } from '../align/alignment.js';
import { isField, testIdOf, titleOf } from '../element-record.js';
import { staleTokens } from '../question.js';
import { isStable, lastingWords, without } from '../text/words.js';
import { RENAME } from '../thresholds.js';
import { hasWords, isHeir, type Pairing } from './pairing.js';
import { markupWords } from './traits.js';

/**
 * Rule "meaning": a place shows which element it is, and never what it does. So it is evidence where the element's
 * words are judged too, and for a wordless one only if it bears the new name of what the locator asks for.
 */
export function ofAlignment(pairing: Pairing): Reason[] {
  const { target, candidate, standing, question } = pairing;
  if (!isHeir(pairing)) return [];
  const renamed = renamedName(pairing);
  if (renamed) return [renamed];
  if (target.kind === 'content' || candidate.kind === 'content') return [];
  const isWorded = hasWords(titleOf(target)) && hasWords(titleOf(candidate));
  const isUnnamedField =
    isField(target) &&
    target.tag === candidate.tag &&
    !target.hasLabel &&
    !candidate.hasLabel &&
    !question.purpose.asserts &&
    target.attrs.name === candidate.attrs.name &&
    ![target.attrs.id, testIdOf(target)].some((name) => name && isStable(name));
  const isJudged = isWorded && (standing === 'same-content' || isField(target));
  return isJudged || isUnnamedField ? [{ key: 'aligned' }] : [];
}

function renamedName({ target, candidate, question }: Pairing): Reason | undefined {
  const inherited = target.lineage.slice(1).flatMap(markupWords);
  for (const token of staleTokens(question)) {
    const { to = '', votes = 0 } = (token.type === 'class' && question.alignment?.renames.get(`.${token.value}`)) || {};
    if (token.type !== 'class' || votes < RENAME.votes || !namesOf(candidate).includes(to)) continue;
    const [was, is] = [lastingWords(token.value), lastingWords(to)];
    // `icon-edit` and `icon-delete` keep all but the word that matters, and `row-pen` and `row-bin` only their family's.
    const isSwap = was.length === is.length && without(was, is).length === 1;
    const keepsOwnWord = without(was, inherited).some((word) => is.includes(word));
    if (keepsOwnWord && !isSwap) return { key: 'renamed', asked: token.value, heir: to.slice(1) };
  }
  return undefined;
}
