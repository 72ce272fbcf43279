import type { Reason } from '../../reasons/reason.js';
import { type SeenElement, titleOf, wordingsOf } from '../element-record.js';
import { FIELD_FILLER } from '../text/synonyms.js';
import { conceptOf, lastingWords, overlap, sameText, stateOf, without, wordsOf } from '../text/words.js';
import { AGREEMENT, BLOCK_WORDS, LEVELS, SAME_OPTIONS } from '../thresholds.js';
import { ofAlignment } from './of-alignment.js';
import { hasSameDrawing, hasWords, type Pairing } from './pairing.js';
import { markupWords, traitsOf } from './traits.js';

/** Why a candidate may be the recorded element. A score alone is no evidence, and a weak one needs a higher score. */
export type Evidence = Reason & { weak?: boolean };

/** Words that any element of a kind may carry. */
const PLAIN = new Set(
  (
    'btn button input field form control text item link icon primary secondary default small large sm md lg col row cell ' +
    'wrapper container inner content label value ui el js is has'
  ).split(' '),
);

export function evidenceFor(pairing: Pairing): Evidence[] {
  const own = ofItsOwn(pairing);
  return own.some(({ weak }) => !weak) ? own : [...own, ...ofAlignment(pairing)];
}

function ofItsOwn(pairing: Pairing): Evidence[] {
  const { target, candidate, anchors, sameName, likeness } = pairing;
  const evidence: Evidence[] = anchors.map((anchor) => ({ key: 'same-anchor', anchor }));
  if (sameName) evidence.unshift({ key: target.kind === 'content' ? 'same-text' : 'same-name' });
  if (target.kind === 'control') return [...evidence, ...(sameName ? [] : ofControl(pairing))];
  // The words before a value say what it is, but those before an icon or a clicked text are only its place.
  const { need, readsText } = pairing.question.purpose;
  const isCaptioned = target.kind !== 'content' || readsText || (need === 'any' && hasWords(target.text));
  if (!sameName && isCaptioned && sameText(target.label, candidate.label)) evidence.push({ key: 'same-label' });
  if (evidence.length > 0) return evidence;
  if (target.kind === 'content') return ofContent(pairing);
  if ((likeness.traits.options ?? 0) >= SAME_OPTIONS && !(target.label && candidate.label))
    return [{ key: 'same-options' }];
  return ofField(pairing);
}

/** Rule "meaning": a reworded button or link needs an anchor. One that shows no words was not reworded. */
function ofControl(pairing: Pairing): Evidence[] {
  const { target, candidate, record, question, likeness } = pairing;
  const renamed = (['id', 'testId', 'fieldName'] as const).some(
    (trait) => likeness.traits[trait] === 0 && traitsOf(target)[trait].words.length > 0,
  );
  if (target.submits && candidate.submits && !renamed) {
    const form = candidate.lineage.find((step) => step.tag === 'form')?.ref;
    const oldForm = target.lineage.find((step) => step.tag === 'form');
    const isAlone =
      !record.rivals.some((rival) => rival.submits && oldForm && rival.lineage.includes(oldForm)) &&
      question.candidates.filter(
        (next) => next.submits && next.host === 0 && next.lineage.some(({ ref }) => ref === form),
      ).length === 1;
    if (isAlone && (likeness.traits.ancestors ?? 1) >= AGREEMENT.half) return [{ key: 'only-submit' }];
  }
  const [oldName, newName] = [wordsOf(titleOf(target)).map(conceptOf), wordsOf(titleOf(candidate)).map(conceptOf)];
  const grewOrShrank = without(oldName, newName).length === 0 || without(newName, oldName).length === 0;
  if (hasWords(target.text)) {
    // A caption that gave way to an icon lives on in its label, where it is often spelt out: "Last" as "Last page".
    const { ancestors = 0, position = 0 } = likeness.traits;
    const isSpeltOut =
      !hasWords(candidate.text) && without(oldName, newName).length === 0 && newName.length === oldName.length + 1;
    return isSpeltOut && ancestors >= AGREEMENT.half && position >= AGREEMENT.mostly
      ? [{ key: 'caption-as-label', weak: true }]
      : [];
  }
  if (hasSameDrawing(pairing)) return [{ key: 'same-icon' }];
  const namesAgree = grewOrShrank || overlap(oldName, newName) >= AGREEMENT.half;
  return namesAgree && sharesOwnWord(pairing) ? [{ key: 'same-icon', weak: oldName.length > 0 }] : [];
}

function ofField(pairing: Pairing): Evidence[] {
  const { target, candidate, likeness, question } = pairing;
  const [oldLabel, newLabel] = [wordsOf(target.label || target.name), wordsOf(candidate.label || candidate.name)];
  const changed = [...without(oldLabel, newLabel), ...without(newLabel, oldLabel)];
  const core = (words: string[]): string => words.filter((word) => !FIELD_FILLER.has(word)).join('');
  const isRespelt = core(oldLabel) !== '' && core(oldLabel) === core(newLabel);
  if (isRespelt || (overlap(oldLabel, newLabel) > 0 && changed.every((word) => FIELD_FILLER.has(word))))
    return [{ key: 'like-label' }];
  const contradicts = (['id', 'testId', 'fieldName'] as const).some(
    (trait) => (likeness.traits[trait] ?? 1) < AGREEMENT.against,
  );
  const isLabelled = (element: SeenElement): boolean => element.label !== '' && element.name === element.label;
  if (isLabelled(target) && isLabelled(candidate)) return [];
  if (contradicts && oldLabel.length > 0 && newLabel.length > 0) return [];
  if (sharesOwnWord(pairing)) return [{ key: 'same-markup', weak: oldLabel.length > 0 && newLabel.length > 0 }];
  if (newLabel.length > 0) return [];
  if (
    sameText(target.label, candidate.context.item?.texts[0] ?? '') &&
    (likeness.traits.ancestors ?? 0) >= AGREEMENT.half
  )
    return [{ key: 'label-above' }];
  const hasFocus = target.focused && candidate.focused && (question.purpose.need === 'keys' || !candidate.used);
  return hasFocus && (likeness.traits.classes ?? 0) > 0 ? [{ key: 'focused-again' }] : [];
}

function ofContent(pairing: Pairing): Evidence[] {
  const { target, candidate, question } = pairing;
  const [oldText = [], newText = []] = wordingsOf(target, candidate).map(wordsOf);
  const isWordless = !hasWords(titleOf(target));
  if (isWordless && hasSameDrawing(pairing)) return [{ key: 'same-icon' }];
  if (isWordless) return sharesOwnWord(pairing) && !hasWords(candidate.text) ? [{ key: 'same-markup' }] : [];
  const isBlock =
    oldText.length >= BLOCK_WORDS && !question.purpose.readsText && overlap(oldText, newText) >= AGREEMENT.mostly;
  const isLike = question.purpose.readsText || overlap(oldText, newText) >= AGREEMENT.half;
  if (isLike && sharesOwnWord(pairing)) return [{ key: 'same-markup', weak: true }];
  return isBlock ? [{ key: 'like-content', weak: true }] : [];
}

/** Whether the candidate kept a word of markup that set the recorded element apart from its look-alikes. */
function sharesOwnWord({ target, candidate, record }: Pairing): boolean {
  const wordsAbout = (element: SeenElement): string[] => [
    ...markupWords(element),
    ...traitsOf(element).icon,
    ...(hasWords(element.text) ? [] : [conceptOf(element.text), ...wordsOf(element.name).map(conceptOf)]),
  ];
  const own = wordsAbout(target).filter((word) => word.length > 1 && !PLAIN.has(word) && !/^\d+$/.test(word));
  // A look-alike with all the same words is this element in another row or field, and the context tells them apart.
  const others = record.rivals.map(wordsAbout).filter((words) => without(own, words).length > 0);
  const inherited = target.lineage.slice(0, LEVELS.row).flatMap(markupWords);
  const telling = without(without(own, others.flat()), inherited);
  const kept = wordsAbout(candidate);
  const isOwnClass = (name: string): boolean =>
    lastingWords(name)
      .map(conceptOf)
      .some((word) => own.includes(word) && !inherited.includes(word) && !stateOf(word)) &&
    !record.rivals.some(({ classes }) => classes.includes(name));
  if (record.rivals.length > 0 && target.classes.some((name) => candidate.classes.includes(name) && isOwnClass(name)))
    return true;
  return telling.length > 0
    ? without(telling, kept).length < telling.length
    : own.length > 0 && without(own, kept).length === 0;
}
