import type { Context, Item } from './facts.js';
import { BUTTONS, FIELDS } from './markup.js';
import type { NameReader } from './name-reader.js';
import { type TextReader, tidy } from './text-reader.js';
import { CHILDREN, LENGTH, LEVELS, MOST } from './thresholds.js';
import { parentOf, shapeOf } from './tree.js';

export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption';
export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
const ROWS = 'tr,li,article,[role=row],[role=listitem],[role=article]';
const GROUPS = 'section,form,fieldset,table,[role=group],[role=region],[role=radiogroup],[role=tabpanel]';
const LANDMARK_ROLES: Record<string, string> = {
  banner: 'header',
  contentinfo: 'footer',
  navigation: 'nav',
  complementary: 'aside',
  main: 'main',
};

type Inherited = Pick<Context, 'heading' | 'dialog' | 'landmark'>;

/** Says where in the page an element stands. It remembers what it has read, so a whole page takes linear time. */
export class ContextReader {
  private readonly inherited = new Map<Element, Inherited>();
  private readonly headingsBefore = new Map<Element, string>();
  private readonly siblings = new Map<ParentNode, Map<string, Element[]>>();
  private readonly lastRanks = new Map<Element[], number>();
  private readonly rowTexts = new Map<Element, Text[]>();

  constructor(
    private readonly texts: TextReader,
    private readonly names: NameReader,
  ) {}

  contextOf(element: Element, label: string): Context {
    const line: Element[] = [];
    for (
      let next = parentOf(element);
      next && next !== document.body && line.length < LEVELS.item;
      next = parentOf(next)
    ) {
      line.push(next);
    }
    const own = new Set(this.texts.nodesIn(element));
    const others = (block: Element): string[] => this.textsOf(block, own).filter((text) => text !== label);
    const small = line.filter(
      (block) => block.childElementCount <= CHILDREN.block && !block.matches('main,form,ul,ol,tbody'),
    );
    const hasText = (block: Element): boolean => others(block).length > 0;
    const row =
      small.find((block) => block.matches(ROWS) && hasText(block)) ??
      small.find((block) => hasTwin(block) && !block.matches('td,th') && hasText(block));
    const block = row ?? small.slice(0, LEVELS.near).find(hasText);
    const listed = [element, ...line].find((step) => step.matches(ROWS)) ?? row ?? element;
    return {
      ...this.inheritedBy(element),
      ...(block && { item: this.itemOf(block, others(block), block === row) }),
      rank: this.rankOf(listed),
    };
  }

  private itemOf(block: Element, texts: string[], row: boolean): Item {
    const beside = [block.previousElementSibling, block.nextElementSibling].flatMap((sibling) =>
      row && sibling?.localName === block.localName ? [this.textsOf(sibling)] : [],
    );
    const keys = texts.filter((text) => /[\p{L}\d]/u.test(text) && !beside.some((shared) => shared.includes(text)));
    return { row, shape: shapeOf(block), texts, keys: keys.slice(0, MOST.keys) };
  }

  private textsOf(block: Element, except?: Set<Text>): string[] {
    let nodes = this.rowTexts.get(block);
    if (!nodes) {
      // A button's caption says nothing of its row, but a button with several texts is the row's own summary.
      nodes = this.texts.nodesIn(block).filter((node) => {
        const button = node.parentElement?.closest(BUTTONS);
        return !button || this.texts.nodesIn(button).length > 2;
      });
      this.rowTexts.set(block, nodes);
    }
    return nodes.filter((node) => !except?.has(node)).map((node) => tidy(node.data, LENGTH.caption));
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
    const mark = Object.values(LANDMARK_ROLES).includes(tag) ? tag : LANDMARK_ROLES[element.role ?? ''];
    if (mark && !above.landmark && !above.dialog && !element.parentElement?.closest('article,section'))
      return { ...above, heading: '', landmark: mark };
    const named = element.matches(GROUPS) ? this.names.givenName(element) : '';
    return { ...above, heading: named || this.headingBefore(element) || above.heading };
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
    if (!heading || element.matches(`${ROWS},${GROUPS},${DIALOGS},aside,nav`) || element.querySelector(FIELDS))
      return '';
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

const hasTwin = (block: Element): boolean =>
  [block.previousElementSibling, block.nextElementSibling].some(
    (sibling) =>
      sibling &&
      shapeOf(sibling) === shapeOf(block) &&
      sibling.firstElementChild?.localName === block.firstElementChild?.localName,
  );
