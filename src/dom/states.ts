import type { State } from '../snapshot/snapshot.js';
import { usedElements } from './acts.js';
import type { DomElement } from './dom-nodes.js';
import { isVisible, looksClickable } from './elements.js';
import { EDITABLE, isEnabled, isSubmit } from './markup.js';

const LARGE_DRAWING = 64; // Pixels. A taller drawing is content rather than an icon.

const SILENT_TAGS = new Set('script style template noscript textarea select datalist title desc'.split(' '));
const UNLISTED_TAGS = new Set('html head script style template noscript option optgroup br'.split(' '));
const DELEGATE = '[role=button] > button:is([role=presentation],[role=none],[tabindex="-1"])';

/** A snapshot runs each of these on every element, so most start with a test that needs no call into the DOM. */
export const IS_IN_STATE: Record<State, (element: DomElement) => boolean> = {
  unrendered: (element) => !element.isRendered,
  invisible: (element) =>
    !element.isRendered || ((element.rect.width === 0 || element.rect.height === 0) && !isVisible(element.real)),
  concealed: (element) => element.kind === 'toggle' && isConcealed(element.style),
  disabled: ({ real }) => !isEnabled(real),
  editable: ({ real, kind }) =>
    real.matches(':read-write') || (kind === 'field' && real.matches('input:not([readonly])')),
  required: (element) => element.attribute('required') !== undefined || element.attribute('aria-required') === 'true',
  focused: ({ real }) => real.matches(':focus'),
  clickable: (element) => element.kind === 'content' && looksClickable(element.real, element.style),
  submits: ({ real, nativeRole }) => nativeRole === 'button' && isSubmit(real),
  external: ({ real, tag }) => tag === 'a' && leavesSite(real as HTMLAnchorElement),
  password: (element) => element.tag === 'input' && element.attribute('type')?.toLowerCase() === 'password',
  used: ({ real }) => usedElements.has(real),
  tied: ({ real, tag }) => tag === 'label' && Boolean((real as HTMLLabelElement).control),
  delegates: (element) =>
    element.tag === 'button' && element.parent?.role === 'button' && element.real.matches(DELEGATE),
  silent: (element) =>
    SILENT_TAGS.has(element.tag) ||
    (element.attribute('contenteditable') !== undefined && element.real.matches(EDITABLE)),
  unlisted: isUnlisted,
};

const leavesSite = ({ origin, baseURI }: HTMLAnchorElement): boolean =>
  /^https?:/.test(origin) && /^https?:/.test(baseURI) && origin !== new URL(baseURI).origin;

function isConcealed({ clip, clipPath, opacity, zIndex, pointerEvents }: CSSStyleDeclaration): boolean {
  const isClipped = /^rect\(([01]px,? ?){4}\)$/.test(clip) || /^inset\((50|100)%\)$|^circle\(0/.test(clipPath);
  // A transparent input that lies on top is itself what users touch.
  return isClipped || (opacity === '0' && (Number(zIndex) < 0 || pointerEvents === 'none'));
}

function isUnlisted(element: DomElement): boolean {
  const { tag, real } = element;
  if (UNLISTED_TAGS.has(tag) || element.parent?.tag === 'head') return true;
  if (tag === 'body') return !element.is('editable');
  if (tag === 'input') return (real as HTMLInputElement).type === 'hidden';
  const drawing = real instanceof SVGElement ? real.ownerSVGElement : null;
  if (!drawing) return false;
  // The strokes of an icon are not listed, but the named parts of a chart are.
  const isNamed = real.matches('[class],[id],[role],[data-testid],text,a');
  return !isNamed || drawing.getBoundingClientRect().height < LARGE_DRAWING;
}
