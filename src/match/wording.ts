import { textSatisfies } from '../selector/locator.js';
import { controlOf, isField, isInside, opensListbox, type SeenElement, titleOf } from './element-record.js';
import { hooksOf, isSameAddress } from './hooks.js';
import { hasSameIcon, wordingOfIcon } from './icon-wording.js';
import type { Pair } from './pair.js';
import { isNamedByLocator } from './partial-record.js';
import { textsAsked } from './question.js';
import { compareTexts, sharesTellingWord, type TextSetting, type Wording, wordingFrom } from './text/compare-texts.js';
import { namesAction } from './text/meaning.js';
import { hasWords, sameText, swapsWord, without, wordsOf } from './text/words.js';

const LONGEST_CAPTION = 16; // Words. A longer text is a container's, and changes with its content.

export const NOT_COMPARED: Wording = { answer: 'data', before: '', now: '' };

/** Does the candidate say the same? This picks the texts that speak for an element, and `compareTexts` compares them. */
export function wordingOf(pair: Pair): Wording {
  const { target, record, question } = pair;
  // A read-only field that has become a text shows its value, which no record has.
  if (
    target.kind === 'frame' ||
    (target.kind === 'field' && pair.candidate.kind === 'content' && question.purpose.need === 'any')
  )
    return NOT_COMPARED;
  const isWorded = hasWords(captionOf(target));
  if (record.isPartial && !isWorded) return NOT_COMPARED;
  if (record.isPartial && isNamedByLocator(pair.candidate, question))
    return { answer: 'same', before: target.name, now: captionOf(pair.candidate) };
  const wording = !isWorded ? wordingOfIcon(pair) : target.kind === 'content' ? ofContent(pair) : ofCaption(pair);
  // Steps that saw the same words on the green run must see the same words now.
  const settled = question.rewordings?.get(wording.before);
  if (settled === undefined || wording.answer === 'conflict' || wording.answer === 'data') return wording;
  return sameText(settled, wording.now)
    ? { ...wording, answer: 'same' }
    : { ...wording, answer: 'unknown', sharesWord: false };
}

const captionOf = (element: SeenElement): string => (isField(element) && element.label) || titleOf(element);

function settingOf({ target, record }: Pair, kind: TextSetting['kind']): TextSetting {
  const { heading, dialog, item } = target.context;
  const context = [heading, dialog, record.page.headings[0] ?? '', ...(item?.row ? item.keys : [])];
  return { kind, context, rivals: record.rivals.map(captionOf).filter((caption) => caption !== captionOf(target)) };
}

function ofCaption(pair: Pair): Wording {
  const { candidate, anchors } = pair;
  const target = withoutLigature(pair.target, candidate);
  if (titleOf(target) === '' && titleOf(pair.target) !== '' && !hasWords(candidate.text))
    return { answer: 'same', before: titleOf(pair.target), now: candidate.icon };
  const setting = settingOf(pair, isField(target) ? 'label' : 'caption');
  const isByText = bothShowText(target, candidate);
  const main = isByText
    ? wordingFrom(target.text, candidate.text, setting)
    : wordingFrom(captionOf(target), captionOf(candidate), setting);
  const names = wordingFrom(titleOf(target), titleOf(candidate), setting);
  if (main.answer === 'same') {
    // A name that only a screen reader gets may say more than what is shown, but nothing else.
    const saysMore = without(wordsOf(main.now), wordsOf(names.now)).length === 0;
    const bothNamed = names.before !== main.before && names.now !== main.now;
    if (names.answer === 'conflict' && bothNamed) return names;
    // The words beside a toggle with no label are only a guess at what it says.
    const isGuessed = target.kind === 'toggle' && (!target.hasLabel || target.name === target.text) && bothNamed;
    return (isByText || isGuessed) && !saysMore && names.answer !== 'same' ? names : main;
  }
  const worded =
    main.answer === 'unknown' && isOtherChoice(pair, main)
      ? ({ ...main, answer: 'conflict', key: 'other-choice' } as const)
      : main;
  if (Object.values(SAYS_THE_SAME).some((holds) => holds({ ...pair, target }, worded, setting)))
    return { ...main, answer: 'same' };
  // A link that leads where it did does what it did, whatever verb it has gained.
  const hasGainedVerb =
    main.answer === 'conflict' &&
    anchors.includes('address') &&
    !namesAction(main.before) &&
    ['destroys', 'other-action'].includes(main.key);
  return hasGainedVerb ? { ...main, answer: 'unknown', sharesWord: false } : worded;
}

/** The ways in which an element with another caption still says the same. */
export const SAYS_THE_SAME: Record<string, (pair: Pair, caption: Wording, setting: TextSetting) => boolean> = {
  /** Between its text, its label and its tooltip. */
  captionMoved: ({ target, candidate }, _, setting) =>
    !bothShowText(target, candidate) &&
    [target.name, target.text]
      .filter(hasWords)
      .some((was) =>
        [candidate.name, candidate.text, candidate.label].some(
          (is) => compareTexts(was, is, setting).answer === 'same',
        ),
      ),

  sharesWordAndHook(pair, caption) {
    const { target, anchors } = pair;
    const hasFieldName =
      (isField(target) || opensListbox(target)) && anchors.includes('name attribute') && !isValue(target, caption);
    return (
      caption.answer === 'unknown' &&
      caption.sharesWord &&
      (anchors.includes('address') || hasFieldName || hasSameIcon(pair))
    );
  },

  linkNamesItsPage: ({ anchors, question }, { answer, now }, { rivals }) =>
    answer === 'unknown' && anchors.includes('address') && sharesTellingWord(question.ledTo ?? '', now, rivals),
};

const bothShowText = (target: SeenElement, candidate: SeenElement): boolean =>
  !isField(target) && hasWords(target.text) && hasWords(candidate.text);

/** The words of a checkbox or an option are its value. */
const isValue = (target: SeenElement, { before }: Wording): boolean =>
  (target.kind === 'toggle' && before !== target.attrs.title) || controlOf(target).role === 'option';

/** A value with a word swapped is another value, and a link with other words to another place is another link. */
function isOtherChoice({ target, candidate }: Pair, caption: Extract<Wording, { answer: 'unknown' }>): boolean {
  const leadsElsewhere =
    [target, candidate].every((link) => hooksOf(link).address) &&
    !isSameAddress(hooksOf(target).address, hooksOf(candidate).address);
  return (
    swapsWord(caption.before, caption.now) && (isValue(target, caption) || (leadsElsewhere && !caption.sharesWord))
  );
}

/** A locator by name, like an older record, has the word that an icon font draws as a picture among an element's words. */
function withoutLigature(target: SeenElement, { icon, name }: SeenElement): SeenElement {
  const ligature = icon.split(' ').at(-1) ?? '';
  const strip = (text: string): string =>
    text
      .split(' ')
      .filter((word) => word !== ligature || name.split(' ').includes(word))
      .join(' ');
  return ligature ? { ...target, name: strip(target.name), text: strip(target.text) } : target;
}

function ofContent(pair: Pair): Wording {
  const { target, candidate, question } = pair;
  const { need, readsText } = question.purpose;
  // A container may gain or lose a label, so it goes by its text.
  const asked = textsAsked(question);
  const isNameAsked = asked.some((text) => textSatisfies(target.name, text) && !textSatisfies(target.text, text));
  const showsTheSame = sameText(target.text, candidate.text);
  const byText = target.text && candidate.text && !isNameAsked && (showsTheSame || !(target.name && candidate.name));
  const before = byText ? target.text : titleOf(target);
  const now = byText ? candidate.text : titleOf(candidate);
  const setting = settingOf(pair, 'text');
  if (asked.length > 0 || sameText(before, now)) return wordingFrom(before, now, setting);

  const isContainer =
    before === target.text &&
    (wordsOf(before).length > LONGEST_CAPTION ||
      (target.caption !== undefined && holdsSeveralTexts(candidate, question.candidates)));
  const isUnderItsLabel = need !== 'click' && sameText(target.label, candidate.label);
  const wording = wordingFrom(before, now, { ...setting, isData: need !== 'click' || isContainer });
  if (question.isList && need === 'any') return { before, now, answer: 'data' };
  if (wording.answer === 'conflict' && wording.key === 'other-sign' && !isContainer) return wording;
  // A step that reads a text judges what it cares for, so words may be added to it.
  const hasGrown =
    readsText &&
    wording.answer === 'unknown' &&
    without(wordsOf(before.replace(/\d+/g, '')), wordsOf(now)).length === 0;
  return wording.answer !== 'same' && (isContainer || isUnderItsLabel || hasGrown)
    ? { before, now, answer: 'data' }
    : wording;
}

const holdsSeveralTexts = (element: SeenElement, all: SeenElement[]): boolean =>
  all.filter((other) => other.text !== '' && other.text !== element.text && isInside(other, element.ref)).length > 1;
