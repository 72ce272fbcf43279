import { usedElements } from './acts.js';
import { DIALOGS } from './context-reader.js';
import type { Markup } from './facts.js';
import { CONTROLS, FIELDS, isEnabled, kindOf, markupOf } from './markup.js';
import { activeModal, looksClickable, PageReader } from './page-reader.js';
import { elementOf } from './refs.js';
import { tidy } from './text-reader.js';
import { closest, elementAt, findAll, holds, isVisible, lineOf, parentOf, rootsIn } from './tree.js';

/** Something that lies over an element. */
export interface Layer {
  markup: Markup;
  text: string;
  /** The ids, classes and roles in it, which often say what it is. */
  hints: string;
  controls: LayerControl[];
  /** Its frames, by their indexes among all frames of the document. */
  frames: number[];
  fields: number;
  /** A user could see that it is there. */
  painted: boolean;
  /** The test has acted on something in it. */
  used: boolean;
  /** The covered element is itself in a dialog or menu, which Escape might close. */
  coversPopup: boolean;
}

export interface LayerControl extends Markup {
  name: string;
  icon: string;
}

const POPUPS = `${DIALOGS},[role=menu],[role=listbox],[popover],[class*=modal i],[class*=drawer i],[class*=popover i]`;

/** The layer over the first match, or over the element `ref`. */
export function coverOf([match]: Element[], ref?: number): Layer | undefined {
  const target = ref === undefined ? match : elementOf(ref);
  const root = target && layerOver(target);
  return root && { ...readLayer(root), coversPopup: closest(target, POPUPS)?.matches('body,html') === false };
}

/** The whole document, for a frame that is itself the layer. */
export const documentLayer = (): Layer => readLayer(document.body);

function layerOver(target: Element): Element | undefined {
  const modal = activeModal();
  const { left, top, width, height } = target.getBoundingClientRect();
  const hit = elementAt(left + width / 2, top + height / 2);
  const isOwn = hit && (holds(target, hit) || holds(hit, target) || hit.closest('label')?.control === target);
  if (!hit || isOwn) return modal && !holds(modal, target) ? modal : undefined;
  const apart = lineOf(hit).filter((step) => !holds(step, target));
  const root = apart.findLast(floats) ?? hit;
  if (hasContent(root)) return root;
  // An empty backdrop belongs to a panel that is its sibling, or is somewhere else altogether.
  const siblings = [root, ...apart].flatMap((step) => Array.from(parentOf(step)?.children ?? []));
  const isOnTop = (panel: Element): boolean => {
    const box = panel.getBoundingClientRect();
    const above = elementAt(box.left + box.width / 2, box.top + box.height / 2);
    return above !== undefined && holds(panel, above);
  };
  const panels = [...findAll(DIALOGS), ...siblings.filter(floats)];
  return panels.find((panel) => !holds(panel, target) && hasContent(panel) && isOnTop(panel)) ?? root;
}

const floats = (element: Element): boolean =>
  ['fixed', 'absolute', 'sticky'].includes(getComputedStyle(element).position);

const inside = (root: Element, selector: string): Element[] => [
  ...(root.matches(selector) ? [root] : []),
  ...findAll(selector, rootsIn(root)),
];

const hasContent = (root: Element): boolean =>
  new PageReader().texts.textOf(root) !== '' || inside(root, `${CONTROLS},iframe,img`).some(isVisible);

function readLayer(root: Element): Layer {
  const reader = new PageReader();
  const all = inside(root, '*').slice(0, 2000);
  const shown = all.filter(isVisible);
  const isControl = (element: Element): boolean =>
    element.matches(CONTROLS) ||
    (kindOf(element) === 'content' &&
      element.childElementCount <= 1 &&
      looksClickable(element) &&
      !element.closest(CONTROLS));
  const allFrames = findAll('iframe');
  const ownText = (element: Element): string[] =>
    reader.texts.nodesIn(element).flatMap((node) => (parentOf(node) === element ? [node.data] : []));
  return {
    markup: markupOf(root),
    text: tidy(shown.flatMap(ownText).join(' '), 1000),
    hints: [root, ...shown.slice(0, 60)]
      .flatMap((element) =>
        ['id', 'class', 'role', 'aria-label', 'title'].map((name) => element.getAttribute(name) ?? ''),
      )
      .join(' '),
    controls: shown
      .filter((element) => isControl(element) && isEnabled(element))
      .slice(0, 40)
      .map((element) => {
        const { name, text, icon } = reader.factsOf(element);
        return { ...markupOf(element), name: name || text, icon };
      }),
    frames: shown.filter((element) => element.localName === 'iframe').map((frame) => allFrames.indexOf(frame)),
    fields: shown.filter((element) => element.matches(FIELDS) && kindOf(element) === 'field').length,
    painted: getComputedStyle(root).opacity !== '0' && (hasContent(root) || shown.some(hasBackground)),
    used: all.some((element) => usedElements.has(element)),
    coversPopup: false,
  };
}

const hasBackground = (element: Element): boolean =>
  !/, 0\)$|transparent/.test(getComputedStyle(element).backgroundColor);
