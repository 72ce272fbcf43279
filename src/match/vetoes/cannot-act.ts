import type { Reason } from '../../reasons/reason.js';
import { isField, type SeenElement } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { isHeir } from '../evidence/pairing.js';
import type { Need } from '../question.js';

/** Rule "meaning": an element that cannot take the action, or is another sort of thing, is another element. */
export function cannotAct(pairing: Pairing): Reason | undefined {
  const { target, candidate, question } = pairing;
  const { need } = question.purpose;
  if (!canTake(candidate, need)) return { key: 'cannot-act' };
  if ((target.kind === 'frame') !== (candidate.kind === 'frame')) return { key: 'frame-for-content' };
  const isReadOnly = target.kind === 'field' && !target.editable && candidate.kind === 'content' && need === 'any';
  if (question.purpose.readsText && target.text !== '' && candidate.role === 'img') return { key: 'picture-for-text' };
  // What is clicked may be drawn as a box to tick in one release and be one in the next.
  const isToggled =
    need === 'click' &&
    isHeir(pairing) &&
    candidate.clickable &&
    [target, candidate].some(({ kind }) => kind === 'toggle');
  if (isField(target) !== isField(candidate) && !isReadOnly && !isToggled && ![target, candidate].some(isInCombobox))
    return { key: isField(target) ? 'not-a-field' : 'is-a-field' };
  if (target.kind === 'control' && !candidate.clickable) return { key: 'not-a-control' };
  const leavesForm =
    /^[^#]|^#./.test(candidate.attrs.href ?? '') && !candidate.lineage.some(({ tag }) => tag === 'form');
  if (target.submits && leavesForm && !candidate.attrs.href?.startsWith('javascript:'))
    return { key: 'link-for-submit' };
  const isPassword = (element: SeenElement): boolean => element.attrs.type === 'password';
  if (isPassword(target) !== isPassword(candidate)) return { key: 'one-is-password' };
  const [was, is] = [target.attrs.type, candidate.attrs.type];
  return target.kind === 'toggle' && was && is && was !== is
    ? { key: 'other-toggle', before: was, now: is }
    : undefined;
}

/** A styled select is a link in one release, a text box in the next, and shows its value in either. */
const isInCombobox = ({ role, lineage }: SeenElement): boolean =>
  role === 'combobox' || lineage[0]?.role === 'combobox';

export function canTake({ kind, tag, editable, enabled, clickable }: SeenElement, need: Need): boolean {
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
