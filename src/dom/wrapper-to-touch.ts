import { LEVELS } from '../snapshot/limits.js';
import { textOf } from './dom-tree.js';
import { elementAt, hasBackground, holds, lineOf } from './elements.js';
import { CONTROLS, elementOf, FIELDS, refOf } from './markup.js';

/**
 * A component may draw its placeholder or its value over its own input, and take the click on the wrapper of both.
 * Gives that wrapper, for the first match or the element `ref`.
 */
export function wrapperToTouch([match]: Element[], ref?: number): number | undefined {
  const field = ref === undefined ? match : elementOf(ref);
  // In a button or a link, a click on any part counts as one on the input.
  if (!(field instanceof HTMLInputElement) || field.disabled || field.closest('a,button,[role=button],[role=link]'))
    return undefined;
  const { left, top, width, height } = field.getBoundingClientRect();
  const hit = elementAt(left + width / 2, top + height / 2);
  if (!hit || holds(hit, field) || textOf(hit) === '') return undefined;
  const wrapper = lineOf(field)
    .slice(1, 1 + LEVELS.label)
    .find((step) => holds(step, hit));
  if (wrapper?.querySelectorAll(`${FIELDS},${CONTROLS}`).length !== 1) return undefined;
  // What has a ground of its own hides the field, and what reaches past its line is no text of the field's.
  const layers = lineOf(hit).filter((step) => !holds(step, field));
  const isOneLine = wrapper.getBoundingClientRect().height <= 2 * Math.max(height, hit.getBoundingClientRect().height);
  return isOneLine && hit.getBoundingClientRect().height <= 2 * height && !layers.some(hasBackground)
    ? refOf(wrapper)
    : undefined;
}
