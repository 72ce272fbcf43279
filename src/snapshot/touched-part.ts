import { LEVELS } from './limits.js';
import { isLabel } from './roles.js';
import { closest, lineOf, type TreeElement } from './tree.js';

const SPECK = 2; // Pixels. A box this small is kept only for screen readers.
const WRAPPER = { width: 320, height: 64 }; // Pixels. A click in the middle of a larger one may miss the toggle.

/** For a toggle that is hidden from users: its label, or else the small wrapper that draws it. */
export function touchedPartOf(toggle: TreeElement): TreeElement | undefined {
  if (toggle.kind !== 'toggle' || !isHidden(toggle)) return undefined;
  const label = toggle.labelledBy ?? closest(toggle, isLabel);
  if (label && !isHidden(label)) return label;
  const wrapper = lineOf(toggle, 1 + LEVELS.near).find((step) => !isHidden(step));
  if (!wrapper) return undefined;
  const [, , width, height] = wrapper.box;
  const others = [...wrapper.find('field', 2), ...wrapper.find('control', 2)].filter((other) => other !== toggle);
  // A wrapper that shows nothing in the toggle's place has simply lost it.
  const drawsIt = wrapper.children().some((child) => !isHidden(child));
  return width <= WRAPPER.width && height <= WRAPPER.height && others.length === 0 && drawsIt ? wrapper : undefined;
}

function isHidden(element: TreeElement): boolean {
  if (element.is('invisible') || element.is('concealed')) return true;
  const [left, top, width, height] = element.box;
  return width <= SPECK || height <= SPECK || left + width <= 0 || top + height <= 0;
}
