import { subjectOf } from '../../selector/locator.js';
import { titleOf } from '../element-record.js';
import { isSameWord, sameText, wordsOf } from '../text/words.js';
import { RENAME } from '../thresholds.js';
import type { Pairing } from './pairing.js';

type Sides = Pick<Pairing, 'target' | 'candidate' | 'record' | 'question' | 'standing'>;

/** Whether a control's name has changed in a way that the locator or the page shows to say nothing new. */
export const isNameRecast = (sides: Sides): boolean =>
  sides.target.kind === 'control' &&
  sides.candidate.kind === 'control' &&
  !sameText(titleOf(sides.target), titleOf(sides.candidate)) &&
  [hasShrunkToWhatIsAsked, isSummaryOfItsCaption, isInflectedAllOver].some((check) => check(sides));

function hasShrunkToWhatIsAsked({ candidate, question: { units } }: Sides): boolean {
  const query = units[subjectOf(units)]?.query;
  return query?.by === 'role' && query.name?.match === 'loose' && sameText(query.name.value, candidate.name);
}

/** "Details (Show)" became a summary "Details", which can do nothing but unfold. */
function isSummaryOfItsCaption({ target, candidate, standing }: Sides): boolean {
  const isSummary = (candidate.lineage[candidate.host - 1] ?? candidate).tag === 'summary';
  const isLeadingNowhere = /^#?$/.test(target.attrs.href ?? '');
  const [caption = '', another] = target.context.item?.keys ?? [];
  return isSummary && isLeadingNowhere && standing === 'same-content' && !another && sameText(caption, candidate.name);
}

/** "Delete Cells" is "Delete Cell" where "Cut Cells" and "Copy Cells" have lost their ending too. */
function isInflectedAllOver({ target, candidate, record, question }: Sides): boolean {
  const [was, is] = [wordsOf(titleOf(target)), wordsOf(titleOf(candidate))];
  const [at, another] = [...was.keys()].filter((index) => was[index] !== is[index]);
  const [old = '', heir = ''] = [was[at ?? -1], is[at ?? -1]];
  if (was.length !== is.length || at === undefined || another !== undefined || !isSameWord(old, heir)) return false;
  const names = new Set(question.candidates.map((other) => wordsOf(other.name).join()));
  const followed = record.known.map(wordsOf).filter((words) => {
    const inflected = words.map((word) => (word === old ? heir : word));
    return !names.has(words.join()) && names.has(inflected.join());
  });
  return followed.length >= RENAME.votes;
}
