import { type Candidate, isTie } from '../match/candidate.js';
import { type ElementRecord, isField, type SeenElement, titleOf } from '../match/element-record.js';
import {
  type Holder,
  holderOf,
  nameAlone,
  nameElement,
  nameElements,
  nameHolder,
  ROW_ROLES,
} from '../match/name-element.js';
import { sameText } from '../match/text/words.js';
import { quoted, sentence } from '../portable/text.js';
import { say } from '../reasons/reason.js';

const LIKELY = 0.5; // From this confidence on, a refused candidate is the recorded element with a change.

/** Whether a candidate is what the recorded element has become, rather than the next best thing on the page. */
export function isSuccessor(candidate: Candidate | undefined): candidate is Candidate {
  if (candidate?.answer !== 'refuse') return candidate !== undefined;
  const { why, confidence } = candidate;
  return isTie([candidate]) || (confidence >= LIKELY && why.key !== 'no-evidence');
}

/** One sentence on what has become of the recorded element. `page` is every element that the page has now. */
export function describeChange(record: ElementRecord, best: Candidate | undefined, page: SeenElement[]): string {
  const name = nameElements(record.targets, record.count);
  if (!isSuccessor(best)) return sentence(record.count > 1 ? `${name} is gone` : describeLoss(record.targets[0], page));
  if (best.answer === 'heal') return sentence(`${name} is still there`);
  const { why, wording, elements } = best;
  if (isTie([best])) return sentence(`${name} has a look-alike now`);
  const hasWords = titleOf(elements[0]) !== '' || isField(elements[0]);
  if (hasWords && wording.before && wording.now && !sameText(wording.before, wording.now))
    return sentence(`${name} ${isField(elements[0]) ? 'is now labelled' : 'now reads'} ${quoted(wording.now)}`);
  if (best.answer === 'propose' && best.why.doubt === 'scope') return sentence(`${name} may have moved: ${say(why)}`);
  if (best.answer === 'refuse' || best.why.doubt !== 'evidence') return sentence(`${name} has changed: ${say(why)}`);
  const now = nameElements(elements);
  return sentence(`${name} ${now === name ? 'seems to have been rebuilt' : `may now be ${now}`}`);
}

/** The same for an element whose locator has lost the frame or the filter that it rests on. */
export function describeLostScope({ targets, count }: ElementRecord, page: SeenElement[]): string {
  const holder = holderOf(targets[0]);
  const isRowGone = count === 1 && holder?.kind === 'row' && !page.some((other) => standsFor(other, holder));
  return sentence(
    isRowGone
      ? describeLoss(targets[0], page)
      : `the filter or the frame that picked ${nameElements(targets, count)} matches nothing now`,
  );
}

function describeLoss(element: SeenElement, page: SeenElement[]): string {
  const holder = holderOf(element);
  if (!holder || holder.kind === 'section') return `${nameElement(element)} is gone`;
  if (page.some((other) => standsFor(other, holder))) return `${nameAlone(element)} is gone from ${nameHolder(holder)}`;
  return `${nameHolder(holder)} is ${holder.kind === 'row' ? 'gone' : 'not open'}, and ${nameAlone(element)} was in it`;
}

/** What to outline in a screenshot of a page that has lost an element: the row or the dialog that held it. */
export function formerHolder(element: SeenElement, page: SeenElement[]): number | undefined {
  const holder = holderOf(element);
  const inside = holder && page.find((other) => standsFor(other, holder));
  const roles = holder?.kind === 'row' ? ROW_ROLES : /dialog$/;
  return inside ? [inside, ...inside.lineage].find(({ role }) => roles.test(role))?.ref : undefined;
}

function standsFor(element: SeenElement, { kind, name }: Holder): boolean {
  const { dialog, item } = element.context;
  if (!element.visible || kind === 'section') return false;
  return kind === 'dialog'
    ? dialog === (name || 'dialog')
    : titleOf(element) === name || item?.keys.includes(name) === true;
}
