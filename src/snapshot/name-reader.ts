import { memo } from '../portable/memo.js';
import type { Kind } from './facts.js';
import { LENGTH, LEVELS, MOST } from './limits.js';
import { isButton, isCell, isControl, isLabel, isRow, withNativeRole } from './roles.js';
import { type TextReader, tidy } from './text-reader.js';
import { closest, holds, lineOf, type TreeElement, type TreeText } from './tree.js';

const CAPTION_TEXTS = 3; // In a block with more texts, the one before a value need not be its caption.
const HINT_TEXTS = 4; // A block with more texts is not just a field's own.
const SECTION_LEVEL = 2; // A heading of this level or a higher one is too large to be a field's label.

const WORD = /\p{L}{2}|\p{Lo}/u;

const isTerm = withNativeRole('term', 'label');
const isGauge = withNativeRole('status', 'meter', 'progressbar');
const isLargeBlock = withNativeRole('list', 'main', 'page');
const isDataCell = withNativeRole('cell');
const isTable = withNativeRole('table');

/**
 * Names and captions. A full accessible-name computation costs a style look-up for every node, which is too slow to
 * run beside each step; and every locator that is made from these names is checked on the page before it is used.
 */
export class NameReader {
  private readonly headersOf = memo(
    (table: TreeElement): TreeElement[] => table.find('table-row', 1)[0]?.children().filter(isCell) ?? [],
  );

  constructor(private readonly texts: TextReader) {}

  nameOf(element: TreeElement, kind: Kind = element.kind): string {
    return this.givenName(element) || this.shownName(element, kind) || tidy(element.fallbackName ?? '');
  }

  /** The name that the app gave it, outright or by pointing at other elements. */
  givenName(element: TreeElement): string {
    return tidy(element.namedBy?.map(this.texts.textOf).join(' ') ?? '') || tidy(element.name ?? '');
  }

  labelOf(element: TreeElement, kind: Kind = element.kind): string {
    if (kind === 'frame' || kind === 'control') return '';
    if (kind === 'content') return this.captionOf(element);
    return this.ownLabel(element) || this.givenName(element) || this.looseLabel(element, kind);
  }

  hasLabel(field: TreeElement): boolean {
    const label = field.labelledBy;
    return Boolean(this.givenName(field) || (label && this.texts.textOf(label)) || this.texts.textOf(field));
  }

  /** A field's hint or error: what describes it, and the texts after it in a block of its own. */
  hintsOf(field: TreeElement, label: string): TreeText[] {
    const described = field.describedBy?.flatMap((element) => this.texts.nodesIn(element)) ?? [];
    // The text after a toggle says what it is for.
    if (field.kind === 'toggle') return described;
    for (const block of lineOf(field, 1 + LEVELS.near).slice(1)) {
      if (isRow(block) || block.find('field', 2).length > 1) break;
      const others = this.texts.nodesIn(block).filter((node) => this.texts.captionIn(node) !== label);
      if (others.length > HINT_TEXTS) break;
      if (others.length > 0) return [...described, ...others.filter((node) => field.precedes(node))];
    }
    return described;
  }

  private shownName(element: TreeElement, kind: Kind): string {
    if (kind === 'content' || kind === 'frame') return '';
    if (kind !== 'control') return this.ownLabel(element) || (kind === 'toggle' ? this.texts.textOf(element) : '');
    const text = this.texts.textOf(element);
    const [picture] = text ? [] : element.find('named', 1);
    return text || tidy(picture?.alt ?? picture?.name ?? '');
  }

  private ownLabel(element: TreeElement): string {
    const label = element.labelledBy ?? closest(element, isLabel);
    return label ? this.texts.textOf(label) : '';
  }

  /** A text that stands beside a field, with no other field between them. */
  private looseLabel(field: TreeElement, kind: Kind): string {
    const next = field.nextElement;
    if (next && (isFloatingLabel(next) || (kind === 'field' && this.isPromptOf(field, next))))
      return this.texts.textOf(next);
    const column = this.columnOf(field);
    if (column) return column;
    const text = this.texts.beside(field, kind === 'toggle' ? 'next' : 'previous', LEVELS.label);
    const isOtherThing = (element: TreeElement): boolean =>
      isControl(element) || (element.level !== undefined && element.level <= SECTION_LEVEL);
    if (!text?.parent || !WORD.test(text.text) || closest(text.parent, isOtherThing)) return '';
    const block = lineOf(field).find((ancestor) => holds(ancestor, text));
    const isBetween = (other: TreeElement): boolean =>
      other !== field && text.precedes(other) !== field.precedes(other) && !isButton(other);
    return block?.find('field', MOST.found).some(isBetween) ? '' : this.texts.captionIn(text);
  }

  /** A placeholder that a component draws itself starts over the first half of its field. */
  private isPromptOf(field: TreeElement, text: TreeElement): boolean {
    if (isControl(text) || !WORD.test(this.texts.textOf(text))) return false;
    const [left, top, width, height] = field.box;
    const [textLeft, textTop, , textHeight] = text.box;
    const middle = textTop + textHeight / 2;
    return textLeft >= left && textLeft < left + width / 2 && middle > top && middle < top + height;
  }

  private captionOf(element: TreeElement): string {
    const term = lineOf(element, LEVELS.near)
      .map((step) => step.previousElement)
      .find((before) => before && isTerm(before));
    if (term && !term.is('tied')) return this.texts.textOf(term);
    const own = isGauge(element) ? this.ownLabel(element) : '';
    return own || this.columnOf(element) || this.wordsBefore(element) || this.wordsAfter(element);
  }

  /** In a small block such as "Order number: 17", the words before a value say what it is. */
  private wordsBefore(element: TreeElement): string {
    const before = this.texts.beside(element, 'previous', 1);
    const block = element.parent;
    if (!before || !block || !WORD.test(before.text)) return '';
    const isCaption =
      /[:：]\s*$/.test(before.text) || (!isLargeBlock(block) && this.texts.nodesIn(block).length <= CAPTION_TEXTS);
    return isCaption ? this.texts.captionIn(before) : '';
  }

  /** A figure on a tile has its caption below it. */
  private wordsAfter(element: TreeElement): string {
    const [figure, caption, more] = element.parent ? this.texts.nodesIn(element.parent) : [];
    const isTile = figure && caption && !more && this.texts.nodesIn(element).length === 1 && holds(element, figure);
    return isTile && /\d/.test(figure.text) && !WORD.test(figure.text) && WORD.test(caption.text)
      ? tidy(caption.text, LENGTH.caption)
      : '';
  }

  /** The header of the column, for an element in a table's cell. */
  columnOf(element: TreeElement): string {
    const cell = closest(element, isDataCell);
    const table = cell && closest(cell, isTable);
    if (!cell || !table) return '';
    let column = 0;
    for (let before = cell.previousElement; before; before = before.previousElement) if (isCell(before)) column++;
    const header = this.headersOf(table)[column];
    return header?.nativeRole === 'columnheader' ? this.texts.textOf(header) : '';
  }
}

/** A floating label follows its field, and the two are alone in their block. */
const isFloatingLabel = (label: TreeElement): boolean =>
  isLabel(label) &&
  !label.is('tied') &&
  label.parent?.find('field', 2).length === 1 &&
  label.parent.find('label', 2).length === 1;
