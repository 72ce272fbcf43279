import type { Doubt } from '../../reasons/reason.js';
import { subjectOf, textsOf } from '../../selector/locator.js';
import { isField, isInside, type SeenElement, titleOf, wordingsOf } from '../element-record.js';
import { hasWords, type Pairing } from '../evidence/pairing.js';
import { markupWords, traitsOf } from '../evidence/traits.js';
import { gistOf, meansTheSame } from '../text/means-the-same.js';
import { FIELD_FILLER } from '../text/synonyms.js';
import { conceptOf, isGenerated, lastingWords, PART_WORDS, sameText, without, wordsOf } from '../text/words.js';
import { LEVELS, LONGEST_CAPTION, LONGEST_PREFIX } from '../thresholds.js';

/** The old and the new wording, when nothing shows that they mean the same. */
type Change = [before: string, now: string] | undefined;

/** An id shows which element it is, and not what it does. Other words need evidence that they mean the same. */
export function reworded(pairing: Pairing): Doubt | undefined {
  const { target, anchors } = pairing;
  if (target.kind === 'frame' || anchors.includes('address') || pairing.isRecast) return undefined;
  const sort = isField(target) ? 'field' : target.kind === 'control' ? 'control' : 'text';
  const change = { field: ofField, control: ofControl, text: ofContent }[sort](pairing);
  return change && { doubt: 'wording', key: `reworded-${sort}`, before: change[0], now: change[1] };
}

function ofControl(pairing: Pairing): Change {
  const { target, candidate } = pairing;
  const [before, now] = [titleOf(target), titleOf(candidate)];
  if (!hasWords(before)) return ofIcon(pairing);
  if (isSpeltOutAllOver(pairing)) return undefined;
  // A styled select shows its value, and is a field by its name.
  if (target.attrs['aria-haspopup'] === 'listbox' && isNamedField(pairing)) return undefined;
  const isSame = (was: string, is: string): boolean => isSameIn(pairing, was.replace(COUNT, ''), is.replace(COUNT, ''));
  if (!hasWords(target.text) || !hasWords(candidate.text))
    return isSame(before, now) || isSame(target.text, now) || isSame(before, candidate.text)
      ? undefined
      : [before, now];
  if (!isSame(target.text, candidate.text)) return [target.text, candidate.text];
  // What it shows is the same. A label that only a screen reader gets may say more, but nothing else.
  const saysItsText = without(wordsOf(candidate.text), wordsOf(now)).length === 0;
  return saysItsText || !asksForText(pairing) || isSame(before, now) ? undefined : [before, now];
}

/** The number on a badge, as in "Inbox (3)", is data. */
const COUNT = /\s*\(\d+\)\s*$/;

/** An icon says what its markup calls it. */
function ofIcon({ target, candidate }: Pairing): Change {
  const conceptsOf = (element: SeenElement): string[] => [
    ...markupWords(element),
    ...traitsOf(element).icon,
    ...[element.text, ...wordsOf(titleOf(element))].map(conceptOf),
  ];
  if (hasWords(candidate.text)) {
    const said = wordsOf(candidate.text).map(conceptOf);
    return without(said.slice(0, 1), conceptsOf(target)).length === 0 ? undefined : [target.text, candidate.text];
  }
  const [was, is] = [pictureOf(target), pictureOf(candidate)];
  if (!was || !is) return undefined;
  const isNamed = (picture: string, other: SeenElement): boolean =>
    without([picture], [...traitsOf(other).icon, ...wordsOf(titleOf(other)).map(conceptOf)]).length === 0;
  const isSame = isNamed(was, candidate) || isNamed(is, target) || markupWords(target).includes(is);
  return isSame ? undefined : [target.icon, candidate.icon];
}

/** The word of an icon's class or file that says what it is a picture of. */
const pictureOf = (element: SeenElement): string | undefined =>
  traitsOf(element).icon.findLast((word) => word.length > LONGEST_PREFIX && !PART_WORDS.has(word));

function ofField(pairing: Pairing): Change {
  const { target, candidate, sameName } = pairing;
  const [before, now] = [target.label || target.name, candidate.label || candidate.name];
  if (sameName || !hasWords(before) || !hasWords(now) || sameText(before, now)) return undefined;
  if (isNamedField(pairing)) return undefined;
  if (meansTheSame(before, now, [...contextOf(pairing), target.role, target.tag], FIELD_FILLER)) return undefined;
  // A placeholder is only a prompt, and one in the words of the field's own markup is about that field.
  const isPrompt = before === target.attrs.placeholder && now === candidate.attrs.placeholder;
  const [prompt, own] = [gistOf(now, FIELD_FILLER), gistOf(markupWords(target).join(', '))];
  return isPrompt && prompt.length > 0 && prompt.every((word) => own.includes(word)) ? undefined : [before, now];
}

const isNamedField = ({ target, anchors }: Pairing): boolean =>
  anchors.includes('name attribute') && saysWhatItTakes(target.attrs.name ?? '');

/** `field-3` only says where a field stands. */
const saysWhatItTakes = (name: string): boolean =>
  !isGenerated(name) &&
  (!/\d/.test(name) || lastingWords(name).some((word) => word.length > 2 && !PART_WORDS.has(word)));

function ofContent(pairing: Pairing): Change {
  const { target, candidate, question, sameName } = pairing;
  const [before, now] = wordingsOf(target, candidate);
  if (sameName || !hasWords(before)) return undefined;
  if (asksForText(pairing) && !question.purpose.asserts)
    return isSameIn(pairing, before, now) ? undefined : [before, now];
  // What a step reads, or what stands under a label, is data. A message that must show, or a text to click, is not.
  const { need, asserts, readsText } = question.purpose;
  const isCaption =
    !readsText &&
    (need === 'click' || (asserts && target.label === '' && !asksForText(pairing))) &&
    wordsOf(before).length <= LONGEST_CAPTION &&
    question.candidates.filter(
      (other) => other.text !== '' && other.text !== candidate.text && isInside(other, candidate.ref),
    ).length < 2;
  const [was = '', is = ''] = [before, now].map((text) => text.replace(/\d+/g, ''));
  return !isCaption || !hasWords(was) || isSameIn(pairing, was, is) ? undefined : [before, now];
}

const isSameIn = (pairing: Pairing, before: string, now: string): boolean =>
  before !== '' && (before === now || meansTheSame(before, now, contextOf(pairing)));

/** What the element was already said to be about on the green run. */
function contextOf({ target, candidate, record, standing }: Pairing): string[] {
  const { heading, dialog, item } = target.context;
  // An icon leaves it to its toolbar to say what it is about, as an arrow does beside "month" and "week".
  const isSameIcon = standing === 'same-content' && !hasWords(target.text) && !hasWords(candidate.text);
  const bar = isSameIcon ? target.lineage.slice(0, LEVELS.wrapper) : [];
  const beside = record.rivals.filter(({ lineage }) =>
    lineage.some((step) => bar.includes(step) && step.tag !== 'body'),
  );
  return [
    heading,
    dialog,
    record.page.headings[0] ?? '',
    ...(item?.row ? item.keys : []),
    ...beside.map(({ text }) => text),
  ];
}

/** "Choose" and "Remove" in the row "Ports" became "Choose selected ports" and "Remove selected ports". */
function isSpeltOutAllOver(pairing: Pairing): boolean {
  const { target, candidate, record, question } = pairing;
  const [was, is] = [wordsOf(titleOf(target)), wordsOf(titleOf(candidate))];
  const added = is.slice(was.length);
  const namesItsContext = contextOf(pairing)
    .flatMap(wordsOf)
    .includes(added.at(-1) ?? '');
  if (!namesItsContext || is.slice(0, was.length).join() !== was.join()) return false;
  const names = new Set(question.candidates.map((other) => wordsOf(titleOf(other)).join()));
  return record.known
    .map(wordsOf)
    .some((other) => other.join() !== was.join() && !names.has(other.join()) && names.has([...other, ...added].join()));
}

const asksForText = ({ question: { units } }: Pairing): boolean =>
  units.slice(subjectOf(units)).some((unit) => textsOf(unit).length > 0);
