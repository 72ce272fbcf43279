import type { Layer } from '../driver/capabilities.js';
import { MOST } from '../snapshot/limits.js';
import { PageReader } from '../snapshot/page-reader.js';
import { tidy } from '../snapshot/text-reader.js';
import { usedElements } from './acts.js';
import { DomTree, textOf } from './dom-tree.js';
import {
  activeModal,
  closest,
  elementAt,
  findAll,
  hasBackground,
  holds,
  isVisible,
  lineOf,
  looksClickable,
  parentOf,
  rootsIn,
} from './elements.js';
import { CONTROLS, DIALOGS, elementOf, FIELDS, HEADINGS, isEnabled, kindOf, markupOf } from './markup.js';

const LAYER = { lines: 60, elements: 2000, characters: 1000 }; // How much of a layer is read.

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
  textOf(root) !== '' || inside(root, `${CONTROLS},iframe,img`).some(isVisible);

function readLayer(root: Element): Layer {
  const tree = new DomTree();
  const reader = new PageReader(tree);
  const all = inside(root, '*').slice(0, LAYER.elements);
  const shown = all.filter(isVisible);
  const isControl = (element: Element): boolean =>
    element.matches(CONTROLS) ||
    (kindOf(element) === 'content' &&
      element.childElementCount <= 1 &&
      looksClickable(element) &&
      !element.closest(CONTROLS));
  const allFrames = findAll('iframe');
  const ownText = (element: Element): string[] =>
    reader.texts
      .nodesIn(tree.elementFor(element))
      .flatMap(({ parent, text }) => (parent === tree.elementFor(element) ? [text] : []));
  const textIn = (elements: Element[]): string => tidy(elements.flatMap(ownText).join(' '), LAYER.characters);
  const worded = shown.filter((element) => ownText(element).length > 0);
  const speakers = worded.filter((element) => !closest(element, CONTROLS));
  const linesOf = (elements: Element[]): Element[][] =>
    elements.map((element) => lineOf(element).filter((step) => holds(root, step)));
  const [firstLine = [root], ...otherLines] = linesOf((speakers.length > 0 ? speakers : worded).slice(0, LAYER.lines));
  const heading = shown.find((element) => element.matches(HEADINGS));
  return {
    markup: markupOf(root),
    text: textIn(worded),
    prose: textIn(speakers),
    title: heading ? textOf(heading) : textIn(speakers).replace(/(?<=.{12}[.!?。])\s.*/s, ''),
    hints: hintsOf(firstLine.filter((step) => otherLines.every((line) => line.includes(step)))),
    tones: hintsOf([root, ...linesOf(speakers.slice(0, LAYER.lines)).flat()]),
    controls: shown
      .filter((element) => isControl(element) && isEnabled(element))
      .slice(0, MOST.found)
      .map((element) => {
        const { name, text, icon } = reader.factsOf(tree.elementFor(element));
        return { ...markupOf(element), name: name || text, icon };
      }),
    frames: shown.filter((element) => element.localName === 'iframe').map((frame) => allFrames.indexOf(frame)),
    fields: shown.filter((element) => element.matches(FIELDS) && kindOf(element) === 'field').length,
    painted: getComputedStyle(root).opacity !== '0' && (hasContent(root) || shown.some(hasBackground)),
    hovered: root.matches(':hover'),
    used: all.some((element) => usedElements.has(element)),
    coversPopup: false,
  };
}

const HINTS = ['id', 'class', 'role', 'aria-label', 'title', 'data-type', 'data-variant', 'data-testid'];

/** Utility classes such as `hover:text-danger` apply only in some state, and say nothing of this one. */
const hintsOf = (elements: Element[]): string =>
  [...new Set(elements)]
    .flatMap((element) => HINTS.map((name) => element.getAttribute(name) ?? ''))
    .join(' ')
    .replace(/\S*[:[]\S*/g, '');
