import { memo } from '../portable/memo.js';
import type { Context, Item } from './facts.js';
import { LEVELS } from './limits.js';
import type { NameReader } from './name-reader.js';
import { isButton, isCell, isDialog, isField, isHeading, isRow, isSection, withNativeRole } from './roles.js';
import type { TextReader } from './text-reader.js';
import { around, lineOf, type TreeElement, type TreeText } from './tree.js';

const TITLE_BAR_CHILDREN = 4; // With more children, an element is a part of the page rather than a title bar.
const BLOCK_CHILDREN = 40; // The same for a row or a card.
const BUTTON_TEXTS = 2; // A button with more texts is its row's summary, and not just a caption.
const KEYS = 3; // Texts that are kept to tell a row from its neighbours.

const LANDMARKS = new Map([
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['navigation', 'nav'],
  ['complementary', 'aside'],
  ['main', 'main'],
]);

const isLargeBlock = withNativeRole('main', 'form', 'list', 'rowgroup');
const isSideBar = withNativeRole('complementary', 'navigation');
/** A header or footer in one of these is that part's own, and not the page's. */
const hasOwnLandmarks = withNativeRole('article', 'region');

type Inherited = Pick<Context, 'heading' | 'dialog' | 'landmark'>;

/** An ancestor, with what each element in it asks about it. */
interface Block {
  element: TreeElement;
  isSmall: boolean;
  isRow: boolean;
  /** It is no cell, and has a sibling of its own shape. */
  isRepeated: boolean;
  shape: string;
}

/** Siblings with one tag, and the index of the one that was last asked about. */
interface Alike {
  elements: TreeElement[];
  latest: number;
}

/** Says where in the page an element stands. It remembers what it has read, so a whole page takes linear time. */
export class ContextReader {
  private readonly inherited = new Map<TreeElement, Inherited>();
  private readonly headingsBefore = new Map<TreeElement, string>();
  /** By the first of the siblings, and then by tag. */
  private readonly alike = memo((_first: TreeElement) => new Map<string, Alike>());
  private readonly firstInnerOf = memo((parent: TreeElement) => parent.children()[0]);
  private readonly blockOf = memo(readBlock);
  private readonly blocksAround = memo((innermost: TreeElement) => this.readBlocks(innermost));
  private readonly buttonAround = memo((node: TreeText) => around(node, isButton) ?? null);
  /** A button's caption says nothing of its row. */
  private readonly rowTexts = memo((block: TreeElement): TreeText[] =>
    this.texts.nodesIn(block).filter((node) => {
      const button = this.buttonAround(node);
      return !button || this.texts.nodesIn(button).length > BUTTON_TEXTS;
    }),
  );
  private readonly textsBeside = memo((row: TreeElement): string[] =>
    [row.previousElement, row.nextElement].flatMap((sibling) =>
      sibling?.tag === row.tag ? this.rowTexts(sibling).map(this.texts.captionIn) : [],
    ),
  );

  constructor(
    private readonly texts: TextReader,
    private readonly names: NameReader,
    private readonly body: TreeElement,
  ) {}

  contextOf(element: TreeElement, label: string): Context {
    const line = element.parent ? this.blocksAround(element.parent) : [];
    const own = this.texts.nodesIn(element);
    const isOther = (node: TreeText): boolean => !own.includes(node) && this.texts.captionIn(node) !== label;
    const hasText = (block: Block): boolean => this.rowTexts(block.element).some(isOther);
    const small = line.filter((block) => block.isSmall);
    const row =
      small.find((block) => block.isRow && hasText(block)) ?? small.find((block) => block.isRepeated && hasText(block));
    const block = row ?? small.slice(0, LEVELS.near).find(hasText);
    const listed = isRow(element) ? element : ((line.find((step) => step.isRow) ?? row)?.element ?? element);
    const { heading, dialog, landmark } = this.inheritedBy(element);
    const others = block ? this.rowTexts(block.element).filter(isOther) : [];
    const item = block && this.itemOf(block, block === row, others, { element, label });
    const column = this.names.columnOf(element) || undefined;
    return { heading, dialog, landmark, column, item, rank: this.rankOf(listed) };
  }

  private readBlocks(innermost: TreeElement): Block[] {
    const line = lineOf(innermost, LEVELS.item);
    const end = line.indexOf(this.body);
    return (end < 0 ? line : line.slice(0, end)).map(this.blockOf);
  }

  private itemOf(
    block: Block,
    row: boolean,
    others: TreeText[],
    subject: { element: TreeElement; label: string },
  ): Item {
    const { element, label } = subject;
    const { captionIn } = this.texts;
    const shared = row ? this.textsBeside(block.element) : [];
    let keys = others.filter((node) => /[\p{L}\d]/u.test(captionIn(node)) && !shared.includes(captionIn(node)));
    if (keys.length > 0 && isField(element)) {
      const hints = this.names.hintsOf(element, label);
      const rest = keys.filter((node) => !hints.includes(node));
      // If nothing else tells the row from its neighbours, what looks like a hint is its key after all.
      if ((label && !shared.includes(label)) || rest.some((node) => /\p{L}/u.test(node.text))) keys = rest;
    }
    return { row, shape: block.shape, texts: others.map(captionIn), keys: keys.slice(0, KEYS).map(captionIn) };
  }

  private inheritedBy(element: TreeElement): Inherited {
    const unread: TreeElement[] = [];
    let next: TreeElement | undefined = element;
    for (; next && !this.inherited.has(next); next = next.parent) unread.push(next);
    let above: Inherited = (next && this.inherited.get(next)) ?? { heading: '', dialog: '', landmark: '' };
    for (const step of unread.reverse()) {
      above = this.below(above, step);
      this.inherited.set(step, above);
    }
    return above;
  }

  private below(above: Inherited, element: TreeElement): Inherited {
    if (isDialog(element)) {
      const [title] = element.find('heading', 1);
      const dialog = this.names.givenName(element) || (title && this.texts.textOf(title)) || 'dialog';
      return { heading: '', dialog, landmark: '' };
    }
    const landmark = LANDMARKS.get(element.nativeRole) ?? LANDMARKS.get(element.role);
    if (landmark && !above.landmark && !above.dialog && !around(element, hasOwnLandmarks))
      return { heading: '', dialog: '', landmark };
    const named = isSection(element) ? this.names.givenName(element) : '';
    const heading = named || this.headingBefore(element) || above.heading;
    return heading === above.heading ? above : { heading, dialog: above.dialog, landmark: above.landmark };
  }

  private headingBefore(element: TreeElement): string {
    const passed = [element];
    let heading: string | undefined;
    for (let before = element.previousElement; before; before = before.previousElement) {
      heading = this.headingIn(before) || this.headingsBefore.get(before);
      if (heading !== undefined) break;
      passed.push(before);
    }
    for (const sibling of passed) this.headingsBefore.set(sibling, heading ?? '');
    return heading ?? '';
  }

  /** The text of a heading, or of a title bar around one. A section's heading is its own, not its next sibling's. */
  private headingIn(element: TreeElement): string {
    if (isHeading(element)) return this.texts.textOf(element);
    const { elementCount } = element;
    const [heading] = elementCount === 0 || elementCount > TITLE_BAR_CHILDREN ? [] : element.find('heading', 1);
    if (!heading || isRow(element) || isSection(element) || isDialog(element) || isSideBar(element)) return '';
    const isTitleBar =
      element.find('field', 1).length === 0 &&
      this.texts.nodesIn(element).length <= this.texts.nodesIn(heading).length + 1;
    return isTitleBar ? this.texts.textOf(heading) : '';
  }

  private rankOf(element: TreeElement): [number, number] {
    const { parent, tag } = element;
    const first = (parent && (element.isInner ? this.firstInnerOf(parent) : parent.firstElement)) ?? element;
    let alike = this.alike(first).get(tag);
    if (!alike) {
      alike = { elements: [], latest: 0 };
      for (let next: TreeElement | undefined = first; next; next = next.nextElement)
        if (next.tag === tag) alike.elements.push(next);
      this.alike(first).set(tag, alike);
    }
    // Elements are mostly asked about in reading order, so the search starts where the last one ended.
    const found = alike.elements.indexOf(element, alike.latest);
    alike.latest = found < 0 ? alike.elements.indexOf(element) : found;
    return [alike.latest, alike.elements.length];
  }
}

/** Siblings of one shape are the rows of one list. */
const shapeOf = ({ tag, classes }: TreeElement): string => `${tag}.${classes[0] ?? ''}`;

function readBlock(element: TreeElement): Block {
  const shape = shapeOf(element);
  const isTwin = (sibling: TreeElement | undefined): boolean =>
    sibling !== undefined && shapeOf(sibling) === shape && sibling.firstElement?.tag === element.firstElement?.tag;
  return {
    element,
    isSmall: element.elementCount <= BLOCK_CHILDREN && !isLargeBlock(element),
    isRow: isRow(element),
    isRepeated: (isTwin(element.previousElement) || isTwin(element.nextElement)) && !isCell(element),
    shape,
  };
}
