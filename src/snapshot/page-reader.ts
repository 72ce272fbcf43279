import { LIMITS } from '../portable/limits.js';
import { memo } from '../portable/memo.js';
import { appearanceOf, iconOf } from './appearance.js';
import { ContextReader } from './context-reader.js';
import type { Facts, Markup, Packed, PageFacts, Survey } from './facts.js';
import { LENGTH, LEVELS, MOST } from './limits.js';
import { NameReader } from './name-reader.js';
import { isControl, isHeading } from './roles.js';
import { type Side, TextReader, tidy } from './text-reader.js';
import { touchedPartOf } from './touched-part.js';
import { around, closest, holds, type Tree, type TreeElement } from './tree.js';

/** Works out the facts of a tree's elements. The tree must not change meanwhile. */
export class PageReader {
  readonly texts: TextReader = new TextReader();
  readonly names: NameReader = new NameReader(this.texts);
  private readonly contexts: ContextReader;
  private readonly captionOf = memo((container: TreeElement) => this.readCaption(container));

  constructor(readonly tree: Tree) {
    this.contexts = new ContextReader(this.texts, this.names, tree.body);
  }

  /** All but its appearance, which costs more to read and changes under the pointer. */
  factsOf(element: TreeElement): Facts {
    const text = this.texts.textOf(element);
    const { control, levels } = this.hostOf(element, text);
    const { kind } = control;
    const label = this.names.labelOf(element, kind);
    const { modal } = this.tree;
    // Spreads would take longer than the reading. What is `undefined` is left out of the JSON.
    return {
      ref: element.ref,
      tag: element.tag,
      role: element.role,
      attrs: element.attrs,
      classes: element.classes,
      kind,
      name: this.names.nameOf(control),
      text,
      label,
      hasLabel: kind === 'content' || kind === 'control' ? undefined : this.names.hasLabel(element),
      icon: iconOf(element, kind, this.texts),
      host: levels,
      options: element.options,
      context: this.contexts.contextOf(element, label),
      before: this.textBeside(element, 'previous'),
      after: this.textBeside(element, 'next'),
      box: element.box,
      visible: !element.is('invisible'),
      enabled: !element.is('disabled'),
      editable: element.is('editable'),
      clickable: kind !== 'content' || element.is('clickable'),
      submits: control.is('submits'),
      leavesSite: closest(element, (link) => link.is('external')) && true,
      focused: element.is('focused'),
      behindDialog: modal !== undefined && !holds(modal, element),
      used: element.is('used'),
    };
  }

  /** These elements in full, with their ancestors and their page. */
  survey(elements: TreeElement[]): Survey {
    const ancestors: Packed['ancestors'] = [];
    const indexes = new Map<TreeElement, number>();
    const indexOf = (element: TreeElement | undefined, room: number): number => {
      if (!element?.parent || room === 0) return -1;
      const index = indexes.get(element);
      if (index !== undefined) return index;
      const up = indexOf(element.parent, room - 1);
      indexes.set(element, ancestors.length);
      return ancestors.push(Object.assign(markupOf(element), { caption: this.captionOf(element), up })) - 1;
    };
    const described = elements.map((element) => {
      const facts = this.factsOf(element);
      const { drawing, colours, parts } = appearanceOf(element, facts.kind, this.texts);
      return Object.assign(facts, {
        drawing,
        colours,
        parts,
        touchedAt: touchedPartOf(element)?.ref,
        caption: element.firstElement && this.captionOf(element),
        up: indexOf(element.parent, LIMITS.lineage),
      });
    });
    return { ancestors, elements: described, page: this.pageFacts() };
  }

  private pageFacts(): PageFacts {
    const isVisible = (element: TreeElement): boolean => !element.is('invisible');
    const headings = this.tree.findAll('heading').slice(0, MOST.found).filter(isVisible);
    const main = headings.find(({ level }) => level === 1);
    const { title, address, theme } = this.tree.about();
    return {
      title: tidy(title),
      address,
      headings: [...new Set(main ? [main, ...headings] : headings)].map(this.texts.textOf),
      asksForPassword: this.tree.findAll('password').some(isVisible),
      theme,
    };
  }

  /** What users know a container by. */
  private readCaption(container: TreeElement): string {
    const [first] = this.texts.nodesIn(container);
    const heading = first && around(first, isHeading);
    const own = this.names.givenName(container) || (heading && holds(container, heading) && this.texts.textOf(heading));
    return own ? tidy(own, LENGTH.caption) : this.textBeside(container, 'previous');
  }

  private textBeside(element: TreeElement, side: Side): string {
    const node = this.texts.beside(element, side);
    return node ? this.texts.captionIn(node) : '';
  }

  /** An element that holds all of a button's text stands for the button, which is so many levels up. */
  private hostOf(element: TreeElement, text: string): { control: TreeElement; levels: number } {
    let above = element.kind === 'content' || element.is('delegates') ? element.parent : undefined;
    for (let levels = 1; above && levels <= LEVELS.near; levels++, above = above.parent) {
      if (!isControl(above) || above.is('delegates')) continue;
      if (this.texts.textOf(above) === text) return { control: above, levels };
      break;
    }
    return { control: element, levels: 0 };
  }
}

export const markupOf = ({ ref, tag, role, attrs, classes }: TreeElement): Markup => ({
  ref,
  tag,
  role,
  attrs,
  classes,
});
