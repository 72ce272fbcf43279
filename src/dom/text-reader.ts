import { LIMITS } from '../portable/thresholds.js';
import { EDITABLE } from './markup.js';
import { memo } from './memo.js';
import { LENGTH, LEVELS, MOST } from './thresholds.js';
import { isRendered, parentOf } from './tree.js';

// What a user entered is never read, and neither is what no user sees.
export const SILENT = `script,style,template,noscript,textarea,select,datalist,title,desc,${EDITABLE}`;

export function tidy(text: string, length: number = LIMITS.textLength): string {
  if (text === '') return '';
  return text
    .slice(0, LENGTH.raw)
    .replace(/[\s\u200b]{2,}|[^\S ]|\u200b/g, ' ')
    .trim()
    .slice(0, length);
}

export type Side = 'previousSibling' | 'nextSibling';

/** Reads the text of one unchanging moment of the page, each element at most once. */
export class TextReader {
  readonly textOf: (element: Element) => string = memo((element) => joinTexts(this.nodesIn(element)));
  /** The text of one node, as short as a caption. */
  readonly captionIn: (node: Text) => string = memo((node) => tidy(node.data, LENGTH.caption));
  private readonly read = new Map<Element, Text[]>();
  private readonly isRendered = memo(isRendered);
  private readonly amongSiblings = {
    previousSibling: memo((from: Element) => this.nearestSibling(from, 'previousSibling')),
    nextSibling: memo((from: Element) => this.nearestSibling(from, 'nextSibling')),
  };

  /** The first text nodes in an element. In one that is rendered, those of hidden parts are left out. */
  nodesIn(element: Element, depth = 0): Text[] {
    let nodes = this.read.get(element);
    if (nodes) return nodes;
    nodes = [];
    if (depth < LIMITS.depth && !element.matches(SILENT)) {
      const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      let child: Node | null | undefined = assigned[0] ?? (element.shadowRoot ?? element).firstChild;
      for (let index = 1; child && nodes.length < LIMITS.texts; index++) {
        nodes.push(...this.shownBy(child, element, depth));
        child = assigned.length > 0 ? assigned[index] : child.nextSibling;
      }
    }
    if (nodes.length > LIMITS.texts) nodes.length = LIMITS.texts;
    this.read.set(element, nodes);
    return nodes;
  }

  /** The nearest text before or after an element, looking at a few siblings on each of a few levels. */
  beside(element: Element, side: Side, levels = LEVELS.neighbour): Text | undefined {
    let from: Element | undefined = element;
    for (let level = 0; from && level < levels; level++, from = parentOf(from)) {
      const found = this.amongSiblings[side](from);
      if (found) return found;
    }
    return undefined;
  }

  private nearestSibling(from: Element, side: Side): Text | null {
    const parent = parentOf(from);
    for (let node = from[side], seen = 0; parent && node && seen < MOST.siblings; node = node[side], seen++) {
      const found = this.shownBy(node, parent, 0).at(side === 'nextSibling' ? 0 : -1);
      if (found) return found;
    }
    return null;
  }

  private shownBy(child: Node, parent: Element, depth: number): Text[] {
    if (child instanceof Text) return /[^\s\u200b]/.test(child.data) ? [child] : [];
    if (!(child instanceof Element) || (!child.firstChild && !child.shadowRoot && child.localName !== 'slot'))
      return [];
    return this.isRendered(child) || !this.isRendered(parent) ? this.nodesIn(child, depth + 1) : [];
  }
}

const joinTexts = (nodes: Text[]): string => tidy(nodes.map((node) => node.data).join(' '));
