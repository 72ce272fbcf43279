import { pageShape } from '../portable/address.js';
import { memo } from '../portable/memo.js';
import { LENGTH } from '../snapshot/limits.js';
import type { Group } from '../snapshot/roles.js';
import { TextReader } from '../snapshot/text-reader.js';
import type { Tree, TreeElement, TreeText } from '../snapshot/tree.js';
import { themeOf } from './colours.js';
import { DomElement, DomText, SELECTORS } from './dom-nodes.js';
import { activeModal, findAll, parentOf, rootsIn } from './elements.js';

const SINGLE_LOOK_UPS = 3; // Past these, reading all labels at once is quicker.

/** The text of one element, as a record would have it. */
export const textOf = (element: Element): string => new TextReader().textOf(new DomTree().elementFor(element));

/**
 * The document at one moment. Each node is read only when it is asked about, and nothing is written, focused, hovered
 * or scrolled.
 */
export class DomTree implements Tree {
  readonly elementFor: (element: Element) => DomElement = memo((element) => new DomElement(element, this));
  /** The document and its open shadow roots. Finding them walks the whole page, so it is done only for a search. */
  private roots: ParentNode[] | undefined;
  private readonly texts = new Map<Text, DomText | null>();
  private readonly labelsIn = memo((root: ParentNode) => {
    const labels = Array.from(root.querySelectorAll<HTMLLabelElement>('label[for]')).reverse();
    return new Map(labels.map((label) => [label.htmlFor, label]));
  });
  private labelLookUps = 0;
  private knownModal: TreeElement | null | undefined;
  private knownScroll: { x: number; y: number } | undefined;

  get body(): TreeElement {
    return this.elementFor(document.body ?? document.documentElement);
  }

  get modal(): TreeElement | undefined {
    if (this.knownModal === undefined) this.knownModal = this.maybe(activeModal(this.roots ?? [document])) ?? null;
    return this.knownModal ?? undefined;
  }

  get scroll(): { x: number; y: number } {
    this.knownScroll ??= { x: scrollX, y: scrollY };
    return this.knownScroll;
  }

  allRoots(): ParentNode[] {
    if (!this.roots) {
      this.roots = rootsIn(document);
      // A dialog may be in one of them.
      if (this.roots.length > 1) this.knownModal = undefined;
    }
    return this.roots;
  }

  about(): ReturnType<Tree['about']> {
    return { title: document.title, address: pageShape(location.href), theme: themeOf() };
  }

  count(tag = '*'): number {
    return document.getElementsByTagName(tag).length;
  }

  findAll(group: Group): TreeElement[] {
    return findAll(SELECTORS[group], this.allRoots()).map(this.elementFor);
  }

  findAlike({ tag, className }: { tag?: string; className?: string }): TreeElement[] {
    const selectors = [tag && CSS.escape(tag), className && `.${CSS.escape(className)}`];
    return findAll(selectors.filter(Boolean).join(), this.allRoots()).map(this.elementFor);
  }

  *findTexts(test: (text: string) => boolean): Iterable<TreeText> {
    for (const root of this.allRoots()) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const text = test((node as Text).data.trim()) && this.nodeFor(node);
        if (text) yield text as TreeText;
      }
    }
  }

  maybe(element: Element | null | undefined): DomElement | undefined {
    return element ? this.elementFor(element) : undefined;
  }

  /** Comments, blank texts and the texts of silent elements have none. */
  nodeFor(node: Node): DomElement | DomText | undefined {
    if (node instanceof Element) return this.elementFor(node);
    if (!(node instanceof Text)) return undefined;
    let text = this.texts.get(node);
    if (text === undefined) {
      const data = node.data.trim();
      const isRead = /[^\s\u200b]/.test(data) && !this.maybe(parentOf(node))?.is('silent');
      text = isRead ? new DomText(node, this, data.slice(0, LENGTH.raw)) : null;
      this.texts.set(node, text);
    }
    return text ?? undefined;
  }

  /** The first node that there is, starting at `start` and going to one side. */
  nodeFrom(start: Node | null, side: 'previousSibling' | 'nextSibling'): DomElement | DomText | undefined {
    for (let next = start; next; next = next[side]) {
      const node = this.nodeFor(next);
      if (node) return node;
    }
    return undefined;
  }

  /** A few fields are looked up one by one. For a whole page that would take quadratic time. */
  labelFor(field: Element, id: string): Element | null | undefined {
    const root = field.getRootNode() as ParentNode;
    if (++this.labelLookUps <= SINGLE_LOOK_UPS) return root.querySelector(`label[for="${CSS.escape(id)}"]`);
    return this.labelsIn(root).get(id);
  }
}
