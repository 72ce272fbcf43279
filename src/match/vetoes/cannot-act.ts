import type { Sighting } from '../element-record.js';
import type { Pairing } from '../pairing.js';
import type { Need } from '../question.js';

/** Rule 3: an element that cannot take the action, or is another sort of thing, is another element. */
export function cannotAct({ target, candidate, question, likeness }: Pairing): string | undefined {
  const { need } = question.purpose;
  if (!canTake(candidate, need)) return 'it cannot take the action';
  if ((target.kind === 'frame') !== (candidate.kind === 'frame')) return 'a frame does not stand for what is in it';
  const isField = (element: Sighting): boolean => ['field', 'select', 'toggle', 'file'].includes(element.kind);
  const isReadOnly = target.kind === 'field' && !target.editable && candidate.kind === 'content' && need === 'any';
  if (isField(target) !== isField(candidate) && !isReadOnly && ![target, candidate].some(isInCombobox)) {
    return isField(target) ? 'it is not a form field' : 'it is a form field';
  }
  if (target.kind === 'control' && !candidate.clickable) return 'it is not a control';
  if (
    target.kind === 'content' &&
    !target.clickable &&
    candidate.kind === 'control' &&
    question.purpose.asserts &&
    (likeness.traits.classes ?? 0) < 0.3
  ) {
    return 'it is a control, and the recorded element was text';
  }
  const leavesForm =
    /^[^#]|^#./.test(candidate.attrs.href ?? '') && !candidate.lineage.some(({ tag }) => tag === 'form');
  if (target.submits && leavesForm && !candidate.attrs.href?.startsWith('javascript:'))
    return 'it is a link, and the recorded element sent a form';
  const isPassword = (element: Sighting): boolean => element.attrs.type === 'password';
  if (isPassword(target) !== isPassword(candidate)) return 'only one of them is a password field';
  const [was, is] = [target.attrs.type, candidate.attrs.type];
  return target.kind === 'toggle' && was && is && was !== is ? `it is a ${is}, not a ${was}` : undefined;
}

/** A styled select is a link in one release, a text box in the next, and shows its value in either. */
const isInCombobox = ({ role, lineage }: Sighting): boolean => role === 'combobox' || lineage[0]?.role === 'combobox';

export function canTake({ kind, tag, editable, enabled, clickable }: Sighting, need: Need): boolean {
  switch (need) {
    case 'fill':
      return (kind === 'field' && (editable || !enabled || tag === 'input')) || tag === 'label';
    case 'keys':
      return kind !== 'content' || clickable;
    case 'select':
      return kind === 'select';
    case 'check':
      return kind === 'toggle' || tag === 'label';
    case 'upload':
      return kind === 'file';
    case 'frame':
      return kind === 'frame';
    default:
      return true;
  }
}
