import { controlOf, isField, type SeenElement } from './element-record.js';
import { hooksOf } from './hooks.js';
import type { Rule } from './pair.js';
import type { Need } from './question.js';

/** An element that cannot take the action, or is another sort of thing, is another element. */
export const cannotAct: Rule = ({ target, candidate, question: { purpose }, record }) => {
  const { need, readsText } = purpose;
  if (!canTake(candidate, need)) return { key: 'cannot-act' };
  if ((target.kind === 'frame') !== (candidate.kind === 'frame')) return { key: 'frame-for-content' };
  // With no record, that it was a control is a guess from the action. Anything can be pointed at, and a tag may say otherwise.
  const mayBeNoControl = record.isPartial && (need === 'point' || target.tag === candidate.tag) && target.name === '';
  if (target.kind === 'control' && !candidate.clickable && !mayBeNoControl) return { key: 'not-a-control' };
  if (record.isPartial) return undefined;
  // A click in the middle of a container may miss the control in it.
  if (need === 'click' && target.clickable && !candidate.clickable && candidate.parts?.includes('control'))
    return { key: 'not-a-control' };
  if (readsText && target.text !== '' && candidate.text === '' && !isField(candidate)) return { key: 'shows-no-text' };
  // A field that takes no entry only shows its text, as other elements can.
  const isOnlyRead = target.kind === 'field' && !target.editable && need === 'any';
  if (isField(target) !== isField(candidate) && !isOnlyRead && !mayBeDrawnEitherWay(target, candidate, need))
    return isField(target) ? { key: 'not-a-field' } : { key: 'is-a-field' };
  if (target.submits && !candidate.submits && hooksOf(candidate).address) return { key: 'link-for-submit' };
  const before = target.attrs.type;
  const now = candidate.attrs.type;
  if ((before === 'password') !== (now === 'password')) return { key: 'one-is-password' };
  return target.kind === 'toggle' && before && now && before !== now ? { key: 'other-toggle', before, now } : undefined;
};

/** A box to tick or a select may be a real field in one release, and be drawn by a component in the next. */
const mayBeDrawnEitherWay = (a: SeenElement, b: SeenElement, need: Need): boolean =>
  [a, b].some((element) => (element.kind === 'toggle' && need === 'click' && b.clickable) || isInCombobox(element));

const isInCombobox = (element: SeenElement): boolean =>
  [controlOf(element), element.lineage[0]].some((step) => step?.role === 'combobox');

export function canTake({ kind, clickable }: SeenElement, need: Need): boolean {
  if (need === 'keys') return kind !== 'content' || clickable;
  const wanted = { fill: 'field', select: 'select', check: 'toggle', upload: 'file', frame: 'frame' }[need as string];
  return wanted === undefined || wanted === kind;
}
