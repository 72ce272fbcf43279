// Rule "meaning": the same words in another row, dialog or section are about something else. Rows and headings are
// guessed from the page's structure, so where the alignment has found the element, new words in one do not count.
import { withoutCodes } from '../../portable/codes.js';
import { hasSameName, isField, isInside, isRow, questionAround, type SeenElement, titleOf } from '../element-record.js';
import { hadTwins, hasSameId, isAligned, isUnmoved, type Pair, type Rule } from '../pair.js';
import { compareTexts } from '../text/compare-texts.js';
import { isDestructive, isNegative, namesSameAction } from '../text/meaning.js';
import { hasWords, sameText, sharesWord, wordsOf } from '../text/words.js';

const SMALL_BLOCK = 3; // Texts. A control in a block with no more is about them.
const SENTENCE = 4; // Words. Fewer, such as a price or a status, may be the next item's too.

export const otherRow: Rule = (pair) => {
  const { target, candidate, anchors, record } = pair;
  const was = target.context.item;
  const is = candidate.context.item;
  if (!was?.keys[0] || record.isPartial || anchors.length > 0 || isInRowOfScope(pair)) return undefined;
  const hasTwins = hadTwins(pair);
  // A headline, a link's text or a field's label says more than whatever stands beside it.
  const speaksForItself = /\p{L}{2}/u.test(titleOf(target)) && (target.kind !== 'control' || target.role === 'link');
  if (speaksForItself && !hasTwins) return undefined;
  if (!was.row) return otherOwner(pair);
  if (!hasTwins && !is?.row) return undefined;

  const around = [...(is?.texts ?? []), candidate.context.heading, candidate.label, candidate.before, candidate.text];
  const keys = [was.keys[0], was.keys.find((key) => /\p{L}/u.test(key))];
  const before = keys.find(
    (key) => key !== undefined && !around.some((text) => compareTexts(key, text).answer === 'same'),
  );
  const now = is?.keys[0] ?? '';
  if (before === undefined || isMisread(pair, before, now)) return undefined;
  const rivals = record.rivals.flatMap(({ context }) => context.item?.keys.filter((key) => key !== before) ?? []);
  const compared = compareTexts(before, now, { rivals });
  const reason = { key: 'other-row', before, now } as const;
  if (compared.answer === 'unknown' && !target.lineage.some(isRow) && keepsItsProse(pair)) return undefined;
  const wasGuessed = !target.lineage.some(isRow) && !isDestructive(titleOf(target));
  const isReworded = compared.answer === 'unknown' && (compared.sharesWord || (wasGuessed && !hasTwins));
  // With no like control in a like block, what was taken for a row may be just a pane of the layout.
  const mayBeLayout = wasGuessed && isAligned(pair) && !hadTwinRow(pair);
  if (!isReworded) return mayBeLayout ? { ...reason, doubt: 'scope' } : reason;
  return isAligned(pair) && !hasTwins && wasGuessed ? undefined : { ...reason, doubt: 'scope' };
};

function hadTwinRow(pair: Pair): boolean {
  const { target, record } = pair;
  const twins = record.rivals.filter((rival) => hasSameName(target, rival));
  const isInLikeRow = ({ tag, context }: SeenElement): boolean =>
    tag === target.tag && context.item?.shape === target.context.item?.shape;
  return twins.length > 0 ? twins.some(isInLikeRow) : hadTwins(pair);
}

/** The element is in its old place, and a sentence that only its own block had is still beside it. */
function keepsItsProse(pair: Pair): boolean {
  const { keys = [] } = pair.target.context.item ?? {};
  const { texts = [] } = pair.candidate.context.item ?? {};
  return isAligned(pair) && keys.some((key) => wordsOf(key).length >= SENTENCE && texts.includes(key));
}

/** The locator's scope still finds one row by its text, and the candidate is in it. */
function isInRowOfScope({ candidate, question: { scope, units } }: Pair): boolean {
  const [row] = scope?.refs ?? [];
  const isByText = units.slice(0, scope?.units ?? 0).some(({ query }) => query?.by === 'has-text');
  return (
    scope?.refs.size === 1 && isByText && candidate.lineage.find(isRow)?.ref === row && isInside(candidate, row ?? 0)
  );
}

/** A control that is in no list is about the few words beside it. One that destroys is so wherever the two have moved. */
function otherOwner({ target, candidate }: Pair): ReturnType<Rule> {
  const was = target.context.item;
  const is = candidate.context.item;
  if (!was || !is || target.kind !== 'control' || was.texts[0] === target.context.heading) return undefined;
  const destroys = isDestructive(titleOf(target));
  if (was.texts.length > SMALL_BLOCK && !destroys) return undefined;
  const before = was.texts.join(' ');
  const now = is.texts.join(' ');
  const compared = compareTexts(before, now, { isData: true });
  const isAnother =
    !sharesWord(before, now) ||
    (compared.answer === 'conflict' && (compared.key === 'other-name' || /[?？]/.test(before)));
  if (!isAnother) return undefined;
  if (is.shape === was.shape || destroys) return { key: 'other-owner', before, now };
  const answersIt =
    target.role === 'button' &&
    wordsOf(candidate.before).length >= SENTENCE &&
    !sharesWord(target.before, candidate.before);
  return answersIt ? { key: 'other-owner', before, now, doubt: 'scope' } : undefined;
}

/** The element has kept its neighbours, and both texts stand on both pages, so only the guess has changed. */
function isMisread(pair: Pair, before: string, now: string): boolean {
  const { alignment } = pair.question;
  // A skeleton has no codes, so to it the rows of two card numbers are alike.
  if ([before, now].some((text) => withoutCodes(text) !== text)) return false;
  return isUnmoved(pair) && alignment?.has('now', before) === true && (now === '' || alignment.has('old', now));
}

/** A value is known by its label, and one of several like controls by the header of its column. */
export const otherLabel: Rule = (pair) => {
  const { target, candidate, anchors } = pair;
  const [before = '', now = ''] = [target, candidate].map(({ label, context }) =>
    target.kind === 'content' ? label : context.column,
  );
  if (!now || (target.kind === 'content' ? isField(candidate) : !hadTwins(pair))) return undefined;
  // "No results for" before a text says that it is not there.
  if (isNegative(now) && !isNegative(before) && anchors.length === 0) return { key: 'other-label', before, now };
  const compared = compareTexts(before, now, { kind: 'label' });
  if (!before || compared.answer === 'same') return undefined;
  const hasOwnWords = /\p{L}{2}/u.test(target.text) && sameText(target.text, candidate.text);
  const isReworded = anchors.length > 0 || (hasOwnWords && (!hadTwins(pair) || isMisread(pair, before, now)));
  return isReworded && !(compared.answer === 'conflict' && compared.key === 'opposite')
    ? undefined
    : { key: 'other-label', before, now };
};

export const otherDialog: Rule = (pair) => {
  const { target, candidate, question } = pair;
  const { dialog: before } = target.context;
  const { dialog: now } = candidate.context;
  if (!before && !now) return undefined;
  if (!before || !now) {
    if (hasSameId(pair)) return undefined;
    const asked = now && !questionAround(target) && questionAround(candidate);
    if (asked) return { key: 'new-question', text: asked };
    // A library may have given its dialog the role, or taken it away.
    const title = now || before;
    const isRebuilt = isTitle(title)
      ? question.alignment?.has(now ? 'old' : 'now', title) && (isAligned(pair) || isUnmoved(pair))
      : isUnmoved(pair) || sameText(target.before, candidate.before);
    if (isRebuilt) return undefined;
    return now ? { key: 'entered-dialog', doubt: 'scope' } : { key: 'left-dialog' };
  }
  if (![before, now].every(isTitle)) return undefined;
  // A title often names an item, whose number is new in each run.
  const compared = compareTexts(before, now, { isData: hasSameId(pair) });
  const isAnother =
    compared.answer === 'conflict' ||
    (compared.answer === 'unknown' && !sharesWord(before, now) && !namesSameAction(before, now) && !hasSameId(pair));
  return isAnother ? { key: 'other-dialog', before, now } : undefined;
};

export const isTitle = (dialog: string): boolean => dialog !== '' && dialog !== 'dialog';

/** A page's header and its footer often have the same links. */
export const otherLandmark: Rule = (pair) => {
  const { landmark: before } = pair.target.context;
  const { landmark: now } = pair.candidate.context;
  if (!before || !now || before === now || hasSameId(pair)) return undefined;
  const edges = [before, now].filter((landmark) => landmark === 'header' || landmark === 'footer');
  const mayHaveMoved = before === 'nav' || now === 'nav' || pair.anchors.includes('address');
  return edges.length > Number(mayHaveMoved) ? { key: 'other-landmark', before, now } : undefined;
};

export const otherHeading: Rule = (pair) => {
  const { target, candidate, anchors, record, question } = pair;
  const { heading: before, item } = target.context;
  const { heading: now } = candidate.context;
  if (!before || !now || anchors.length > 0 || item?.keys.includes(now) || isMisread(pair, before, now))
    return undefined;
  // The main heading names the item that the page shows, and another item's page is the same page.
  const isMain = before === record.page.headings[0] && now === question.page.headings[0];
  const compared = compareTexts(before, now, {
    kind: isMain ? 'caption' : 'text',
    isData: isMain,
    rivals: record.page.headings.filter((other) => other !== before),
  });
  if (compared.answer === 'same') return undefined;
  const reason = { key: 'other-heading', before, now } as const;
  const isAmong = (headings: string[], heading: string): boolean => headings.some((other) => sameText(other, heading));
  const isStillThere = isAmong(question.page.headings, before);
  if (isAmong(record.page.headings, now) && (isStillThere || !isAligned(pair))) return reason;
  if (isStillThere)
    return isInOwnCard(candidate) || hadTwins(pair)
      ? reason
      : isUnmoved(pair) || sameText(target.before, candidate.before)
        ? undefined
        : { ...reason, doubt: 'scope' };
  if (compared.answer === 'conflict') return isMain && compared.key === 'other-name' ? undefined : reason;
  if (keepsItsProse(pair)) return undefined;
  if (hadTwins(pair) && !isMain)
    return compared.sharesWord ? (isAligned(pair) ? undefined : { ...reason, doubt: 'scope' }) : reason;
  // A button that follows its heading at once, such as "Choose" or "Confirm", has nothing else to say what it is about.
  const leansOnIt = !isMain && target.role === 'button' && target.before === before;
  return compared.sharesWord || (isAligned(pair) && !leansOnIt) || !hasWords(before)
    ? undefined
    : { ...reason, doubt: 'scope' };
};

const isInOwnCard = ({ context: { item, heading } }: SeenElement): boolean =>
  item?.row === true && item.texts.includes(heading);
