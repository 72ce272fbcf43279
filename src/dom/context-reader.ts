import type { Context, Item } from '../snapshot/facts.js';
import { BUTTONS, FIELDS } from './markup.js';
import { memo } from './memo.js';
import type { NameReader } from './name-reader.js';
import type { TextReader } from './text-reader.js';
import { CHILDREN, LEVELS, MOST } from './thresholds.js';
import { lineOf, parentOf, shapeOf } from './tree.js';

export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption';
export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
const ROWS = 'tr,li,article,[role=row],[role=listitem],[role=article]';
const GROUPS = 'section,form,fieldset,table,[role=group],[role=region],[role=radiogroup],[role=tabpanel]';
const NO_TITLE_BAR = `${ROWS},${GROUPS},${DIALOGS},aside,nav`;
const LANDMARK_ROLES: Record<string, string> = {
  banner: 'header',
  contentinfo: 'footer',
  navigation: 'nav',
  complementary: 'aside',
  main: 'main',
};
const LANDMARKS = Object.values(LANDMARK_ROLES);

type Inherited = Pick<Context, 'heading' | 'dialog' | 'landmark'>;

/** An ancestor, with what each element in it asks about it. */
interface Block {
  element: Element;
  isSmall: boolean;
  isRow: boolean;
  /** It is no cell, and has a sibling of its own shape. */
  isRepeated: boolean;
  shape: string;
}

/** Says where in the page an element stands. It remembers what it has read, so a whole page takes linear time. */
export class ContextReader {
  private readonly inherited = new Map<Element, Inherited>();
  private readonly headingsBefore = new Map<Element, string>();
  private readonly siblings = new Map<ParentNode, Map<string, Element[]>>();
  private readonly lastRanks = new Map<Element[], number>();
  private readonly shapeOf = memo(shapeOf);
  private readonly blockOf = memo((element: Element) => this.readBlock(element));
  private readonly blocksAround = memo((innermost: Element) => this.readBlocks(innermost));
  /** A button's caption says nothing of its row, but a button with several texts is the row's own summary. */
  private readonly rowTexts = memo((block: Element): Text[] =>
    this.texts.nodesIn(block).filter((node) => {
      const button = this.buttonAround(node);
      return !button || this.texts.nodesIn(button).length > 2;
    }),
  );
  private readonly buttonAround = memo((node: Text) => node.parentElement?.closest(BUTTONS) ?? null);
  private readonly textsBeside = memo((row: Element): string[] =>
    [row.previousElementSibling, row.nextElementSibling].flatMap((sibling) =>
      sibling?.localName === row.localName ? this.rowTexts(sibling).map(this.texts.captionIn) : [],
    ),
  );

  constructor(
    private readonly texts: TextReader,
    private readonly names: NameReader,
  ) {}

  contextOf(element: Element, label: string): Context {
    const parent = parentOf(element);
    const line = parent ? this.blocksAround(parent) : [];
    const own = this.texts.nodesIn(element);
    const isOther = (node: Text): boolean => !own.includes(node) && this.texts.captionIn(node) !== label;
    const hasText = (block: Block): boolean => this.rowTexts(block.element).some(isOther);
    const small = line.filter((block) => block.isSmall);
    const row =
      small.find((block) => block.isRow && hasText(block)) ?? small.find((block) => block.isRepeated && hasText(block));
    const block = row ?? small.slice(0, LEVELS.near).find(hasText);
    const listed = element.matches(ROWS) ? element : ((line.find(({ isRow }) => isRow) ?? row)?.element ?? element);
    const { heading, dialog, landmark } = this.inheritedBy(element);
    const item = block && this.itemOf(block, isOther, block === row);
    return { heading, dialog, landmark, item, rank: this.rankOf(listed) };
  }

  private readBlocks(innermost: Element): Block[] {
    const line = lineOf(innermost, LEVELS.item);
    const end = line.indexOf(document.body);
    return (end < 0 ? line : line.slice(0, end)).map(this.blockOf);
  }

  private readBlock(element: Element): Block {
    const shape = this.shapeOf(element);
    const isTwin = (sibling: Element | null): boolean =>
      sibling !== null &&
      this.shapeOf(sibling) === shape &&
      sibling.firstElementChild?.localName === element.firstElementChild?.localName;
    return {
      element,
      isSmall: element.childElementCount <= CHILDREN.block && !element.matches('main,form,ul,ol,tbody'),
      isRow: element.matches(ROWS),
      isRepeated:
        (isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling)) && !element.matches('td,th'),
      shape,
    };
  }

  private itemOf({ element, shape }: Block, isOther: (node: Text) => boolean, row: boolean): Item {
    const texts = this.rowTexts(element).filter(isOther).map(this.texts.captionIn);
    const shared = row ? this.textsBeside(element) : [];
    const keys = texts.filter((text) => /[\p{L}\d]/u.test(text) && !shared.includes(text));
    return { row, shape, texts, keys: keys.slice(0, MOST.keys) };
  }

  private inheritedBy(element: Element): Inherited {
    const unread: Element[] = [];
    let next: Element | undefined = element;
    for (; next && !this.inherited.has(next); next = parentOf(next)) unread.push(next);
    let above: Inherited = (next && this.inherited.get(next)) ?? { heading: '', dialog: '', landmark: '' };
    for (const step of unread.reverse()) {
      above = this.below(above, step);
      this.inherited.set(step, above);
    }
    return above;
  }

  private below(above: Inherited, element: Element): Inherited {
    if (element.matches(DIALOGS)) {
      const title = element.querySelector(HEADINGS);
      const dialog = this.names.givenName(element) || (title && this.texts.textOf(title)) || 'dialog';
      return { heading: '', dialog, landmark: '' };
    }
    const tag = element.localName;
    const mark = LANDMARKS.includes(tag) ? tag : LANDMARK_ROLES[element.role ?? ''];
    if (mark && !above.landmark && !above.dialog && !element.parentElement?.closest('article,section'))
      return { heading: '', dialog: '', landmark: mark };
    const named = element.matches(GROUPS) ? this.names.givenName(element) : '';
    const heading = named || this.headingBefore(element) || above.heading;
    return heading === above.heading ? above : { heading, dialog: above.dialog, landmark: above.landmark };
  }

  private headingBefore(element: Element): string {
    const passed = [element];
    let heading: string | undefined;
    for (let before = element.previousElementSibling; before && !heading; before = before.previousElementSibling) {
      heading = this.headingIn(before) || this.headingsBefore.get(before);
      if (heading !== undefined) break;
      passed.push(before);
    }
    for (const sibling of passed) this.headingsBefore.set(sibling, heading ?? '');
    return heading ?? '';
  }

  /** The text of a heading, or of a title bar around one. A section's heading is its own, not its next sibling's. */
  private headingIn(element: Element): string {
    if (element.matches(HEADINGS)) return this.texts.textOf(element);
    if (!element.firstElementChild || element.childElementCount > CHILDREN.title) return '';
    const heading = element.querySelector(HEADINGS);
    if (!heading || element.matches(NO_TITLE_BAR) || element.querySelector(FIELDS)) return '';
    const isTitleBar = this.texts.nodesIn(element).length <= this.texts.nodesIn(heading).length + 1;
    return isTitleBar ? this.texts.textOf(heading) : '';
  }

  private rankOf(element: Element): [number, number] {
    const parent = element.parentNode ?? element;
    const byTag = this.siblings.get(parent) ?? new Map<string, Element[]>();
    const { localName } = element;
    let like = byTag.get(localName);
    if (!like) {
      like = [];
      for (let next = parent.firstElementChild; next; next = next.nextElementSibling) {
        if (next.localName === localName) like.push(next);
      }
      this.siblings.set(parent, byTag.set(localName, like));
    }
    // Elements are asked about in document order, so the search starts where the last one ended.
    const found = like.indexOf(element, this.lastRanks.get(like) ?? 0);
    const index = found < 0 ? like.indexOf(element) : found;
    this.lastRanks.set(like, index);
    return [index, like.length];
  }
}
