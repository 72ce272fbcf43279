import type { Kind } from '../snapshot/facts.js';
import { BUTTONS, CONTROLS, FIELDS } from './markup.js';
import { type TextReader, tidy } from './text-reader.js';
import { LENGTH, LEVELS, MOST } from './thresholds.js';
import { holds, lineOf, parentOf } from './tree.js';

const SINGLE_LOOK_UPS = 3; // Past these, reading all labels at once is quicker.

const WORD = /\p{L}{2}|\p{Lo}/u;

/**
 * Names and captions. A full accessible-name computation costs a style look-up for every node, which is too slow to
 * run beside each step; and every locator that is made from these names is checked by Playwright before it is used.
 */
export class NameReader {
  private readonly labelsByRoot = new Map<Node, Map<string, Element>>();
  private lookUps = 0;

  constructor(private readonly texts: TextReader) {}

  nameOf(element: Element, kind: Kind): string {
    const attribute = (name: string): string => tidy(element.getAttribute(name) ?? '');
    const given = this.givenName(element);
    if (given || kind === 'content' || kind === 'frame') return given || attribute('alt') || attribute('title');
    if (kind !== 'control') {
      const own = kind === 'toggle' ? this.texts.textOf(element) : '';
      return this.ownLabel(element) || own || attribute('title') || attribute('placeholder');
    }
    if (element instanceof HTMLInputElement) return attribute('value') || attribute('alt') || attribute('title');
    return this.texts.textOf(element) || this.pictureName(element) || attribute('title');
  }

  /** The name from `aria-labelledby` or `aria-label`. */
  givenName(element: Element): string {
    const ids = element.getAttribute('aria-labelledby')?.split(/\s+/);
    const labels = ids?.map((id) => (element.getRootNode() as Document | ShadowRoot).getElementById?.(id));
    const labelled = labels?.map((label) => (label ? this.texts.textOf(label) : '')).join(' ');
    return tidy(labelled ?? '') || tidy(element.getAttribute('aria-label') ?? '');
  }

  labelOf(element: Element, kind: Kind): string {
    if (kind === 'frame') return '';
    if (kind === 'content' || kind === 'control') return this.captionOf(element, kind);
    return this.ownLabel(element) || this.givenName(element) || this.looseLabel(element, kind);
  }

  hasLabel(field: Element): boolean {
    // A label around a field is not its label, if it is `for` something else.
    const label = (field.id && this.labelFor(field)) || field.closest('label:not([for])');
    const hasOwnText = field.matches('[role]:not(input,textarea,select)') && this.texts.textOf(field) !== '';
    return Boolean(this.givenName(field) || (label && this.texts.textOf(label))) || hasOwnText;
  }

  private ownLabel(element: Element): string {
    const label = (element.id && this.labelFor(element)) || element.closest('label');
    return label ? this.texts.textOf(label) : '';
  }

  /** A few fields are looked up one by one. For a whole page that would take quadratic time. */
  private labelFor(element: Element): Element | null | undefined {
    const root = element.getRootNode() as ParentNode;
    if (++this.lookUps <= SINGLE_LOOK_UPS) return root.querySelector(`label[for="${CSS.escape(element.id)}"]`);
    let labels = this.labelsByRoot.get(root);
    if (!labels) {
      const all = Array.from(root.querySelectorAll<HTMLLabelElement>('label[for]')).reverse();
      labels = new Map(all.map((label) => [label.htmlFor, label]));
      this.labelsByRoot.set(root, labels);
    }
    return labels.get(element.id);
  }

  /** A text that stands beside a field, in a block that holds no other field. */
  private looseLabel(element: Element, kind: Kind): string {
    // A floating label follows its field.
    const next = element.nextElementSibling;
    const isAlone = (): boolean => element.parentElement?.querySelectorAll('label,input,select,textarea').length === 2;
    if (next?.matches('label:not([for])') && isAlone()) return this.texts.textOf(next);
    if (next && kind === 'field' && this.isPromptOf(element, next)) return this.texts.textOf(next);
    const text = this.texts.beside(element, kind === 'toggle' ? 'nextSibling' : 'previousSibling', LEVELS.label);
    const owner = text && parentOf(text);
    if (!text || !owner || !WORD.test(text.data) || owner.closest(`${CONTROLS},h1,h2`)) return this.columnOf(element);
    const block = lineOf(element).find((ancestor) => holds(ancestor, owner));
    const fields = Array.from(block?.querySelectorAll(FIELDS) ?? []).slice(0, MOST.found);
    const between = fields.some(
      (field) => field !== element && follows(text, field) !== follows(element, field) && !field.matches(BUTTONS),
    );
    return this.columnOf(element) || (between ? '' : tidy(text.data, LENGTH.caption));
  }

  /** A placeholder that a component draws itself starts over the first half of its field. */
  private isPromptOf(field: Element, text: Element): boolean {
    if (text.matches(CONTROLS) || !WORD.test(this.texts.textOf(text))) return false;
    const [outer, inner] = [field.getBoundingClientRect(), text.getBoundingClientRect()];
    const middle = inner.top + inner.height / 2;
    return (
      inner.left >= outer.left &&
      inner.left < outer.left + outer.width / 2 &&
      middle > outer.top &&
      middle < outer.bottom
    );
  }

  private captionOf(element: Element, kind: Kind): string {
    const line = lineOf(element, LEVELS.near);
    const term = line.map((step) => step.previousElementSibling).find((before) => before?.matches('dt,label'));
    const isOwnTerm = term && !(term as HTMLLabelElement).control && kind === 'content';
    if (isOwnTerm) return this.texts.textOf(term);
    if (kind === 'control') return '';
    const own = element.matches('output,meter,progress') ? this.ownLabel(element) : '';
    const before = this.texts.beside(element, 'previousSibling', 1);
    const block = parentOf(element);
    // In a small block such as "Order number: 17", the words before a value say what it is.
    const isCaption =
      before &&
      block &&
      WORD.test(before.data) &&
      (/[:：]\s*$/.test(before.data) ||
        (this.texts.nodesIn(block).length <= MOST.captionTexts && !block.matches('ul,ol,main,body')));
    return own || this.columnOf(element) || (isCaption ? tidy(before.data, LENGTH.caption) : this.wordsAfter(element));
  }

  /** A figure on a tile has its caption below it. */
  private wordsAfter(element: Element): string {
    const block = parentOf(element);
    const [figure, caption, more] = block ? this.texts.nodesIn(block) : [];
    const isTile = figure && caption && !more && this.texts.nodesIn(element).length === 1 && element.contains(figure);
    return isTile && /\d/.test(figure.data) && !WORD.test(figure.data) && WORD.test(caption.data)
      ? tidy(caption.data, LENGTH.caption)
      : '';
  }

  private columnOf(element: Element): string {
    const cell = element.closest('td');
    const header = cell?.closest('table')?.rows[0]?.cells[cell.cellIndex];
    const isHeader = header && header !== cell && (header.localName === 'th' || header.closest('thead'));
    return isHeader ? this.texts.textOf(header) : '';
  }

  private pictureName(element: Element): string {
    const picture = element.querySelector('img[alt],[aria-label],svg title');
    return tidy(picture?.getAttribute('alt') ?? picture?.getAttribute('aria-label') ?? picture?.textContent ?? '');
  }
}

const follows = (first: Node, second: Node): boolean =>
  Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
