import { LIMITS } from '../portable/thresholds.js';
import { EDITABLE } from './markup.js';
import { LENGTH, LEVELS, MOST } from './thresholds.js';
import { isRendered, parentOf } from './tree.js';

// What a user entered is never read, and neither is what no user sees.
export const SILENT = `script,style,template,noscript,textarea,select,datalist,title,desc,${EDITABLE}`;

export const tidy = (text: string, length: number = LIMITS.textLength): string =>
  text
    .slice(0, LENGTH.raw)
    .replace(/[\s\u200b]{2,}|[^\S ]|\u200b/g, ' ')
    .trim()
    .slice(0, length);

/** Reads the text of one unchanging moment of the page, each element at most once. */
export class TextReader {
  private readonly read = new Map<Element, Text[]>();
  private readonly rendered = new Map<Element, boolean>();

  /** The first text nodes in an element. In one that is rendered, those of hidden parts are left out. */
  nodesIn(element: Element, depth = 0): Text[] {
    let nodes = this.read.get(element);
    if (nodes) return nodes;
    nodes = [];
    if (depth < LIMITS.depth && !element.matches(SILENT)) {
      for (const child of childrenOf(element)) {
        nodes.push(...this.shownBy(child, element, depth));
        if (nodes.length >= LIMITS.texts) break;
      }
    }
    nodes.length = Math.min(nodes.length, LIMITS.texts);
    this.read.set(element, nodes);
    return nodes;
  }

  textOf(element: Element): string {
    return joinTexts(this.nodesIn(element));
  }

  /** The nearest text before or after an element, looking at a few siblings on each of a few levels. */
  beside(element: Element, side: 'previousSibling' | 'nextSibling', levels = LEVELS.neighbour): Text | undefined {
    let from: Element | undefined = element;
    for (let level = 0; from && level < levels; level++) {
      const parent = parentOf(from);
      for (let node = from[side], seen = 0; parent && node && seen < MOST.siblings; node = node[side], seen++) {
        const found = this.shownBy(node, parent, 0).at(side === 'nextSibling' ? 0 : -1);
        if (found) return found;
      }
      from = parent;
    }
    return undefined;
  }

  private shownBy(child: Node, parent: Element, depth: number): Text[] {
    if (child instanceof Text) return /[^\s\u200b]/.test(child.data) ? [child] : [];
    if (!(child instanceof Element) || (!child.firstChild && !child.shadowRoot && child.localName !== 'slot'))
      return [];
    return this.isRendered(child) || !this.isRendered(parent) ? this.nodesIn(child, depth + 1) : [];
  }

  private isRendered(element: Element): boolean {
    const known = this.rendered.get(element) ?? isRendered(element);
    this.rendered.set(element, known);
    return known;
  }
}

const joinTexts = (nodes: Text[]): string => tidy(nodes.map((node) => node.data).join(' '));

function childrenOf(element: Element): Iterable<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
}
