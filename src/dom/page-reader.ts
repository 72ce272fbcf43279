import { pageShape } from '../portable/address.js';
import { LIMITS } from '../portable/thresholds.js';
import type { Facts, Kind, Packed, PageFacts } from '../snapshot/facts.js';
import { usedElements } from './acts.js';
import { ContextReader, HEADINGS } from './context-reader.js';
import { CONTROLS, isEnabled, isSubmit, kindOf, markupOf } from './markup.js';
import { memo } from './memo.js';
import { NameReader } from './name-reader.js';
import { drawingOf } from './skeleton.js';
import { type Side, TextReader, tidy } from './text-reader.js';
import { LENGTH, LEVELS, MOST } from './thresholds.js';
import { findAll, holds, isVisible, parentOf, showsIn } from './tree.js';

/** A button that leaves its role, and often its name, to the element around it. */
const MUTE = '[role=button] > button:is([role=presentation],[role=none],[tabindex="-1"])';

/** Describes elements as they are at one moment. It only reads: no write, focus, hover or scroll. */
export class PageReader {
  readonly texts: TextReader = new TextReader();
  readonly names: NameReader = new NameReader(this.texts);
  private readonly contexts = new ContextReader(this.texts, this.names);
  private readonly markupOf = memo(markupOf);
  private readonly captionOf = memo((container: Element) => this.readCaption(container));
  private readonly isHost = memo((element: Element) => element.matches(CONTROLS) && !element.matches(MUTE));
  private readonly scroll = { x: scrollX, y: scrollY };
  private readonly modal: Element | undefined;

  constructor(private readonly roots: ParentNode[] = [document]) {
    this.modal = activeModal(roots);
  }

  factsOf(element: Element): Facts {
    const text = this.texts.textOf(element);
    const ownKind = kindOf(element);
    const [control, host] = this.hostOf(element, ownKind, text);
    const kind = host === 0 ? ownKind : kindOf(control);
    const label = this.names.labelOf(element, kind);
    const { ref, tag, role, attrs, classes } = this.markupOf(element);
    const picture = tag === 'svg' ? element : kind === 'control' && element.querySelector('svg');
    const drawing = picture && drawingOf(picture);
    const box = element.getBoundingClientRect();
    // Spreads would take longer than the reading. What is `undefined` is left out of the JSON.
    return {
      ref,
      tag,
      role,
      attrs,
      classes,
      kind,
      name: this.names.nameOf(control, kind),
      text,
      label,
      hasLabel: kind === 'content' || kind === 'control' ? undefined : this.names.hasLabel(element),
      icon: iconOf(element, kind),
      drawing: drawing || undefined,
      host,
      options: element instanceof HTMLSelectElement ? optionsOf(element) : undefined,
      context: this.contexts.contextOf(element, label),
      before: this.textBeside(element, 'previousSibling'),
      after: this.textBeside(element, 'nextSibling'),
      box: [
        Math.round(box.left + this.scroll.x),
        Math.round(box.top + this.scroll.y),
        Math.round(box.width),
        Math.round(box.height),
      ],
      visible: showsIn(element, box),
      enabled: isEnabled(element),
      editable: element.matches(':read-write') || (kind === 'field' && element.matches('input:not([readonly])')),
      clickable: kind !== 'content' || looksClickable(element),
      submits: kind !== 'content' && isSubmit(control),
      focused: element.matches(':focus'),
      behindDialog: this.modal !== undefined && !holds(this.modal, element),
      used: usedElements.has(element),
    };
  }

  pack(elements: Element[]): Packed {
    const ancestors: Packed['ancestors'] = [];
    const indexes = new Map<Element, number>();
    const indexOf = (element: Element | undefined, room: number): number => {
      if (!element || room === 0 || element === document.documentElement) return -1;
      const index = indexes.get(element);
      if (index !== undefined) return index;
      const up = indexOf(parentOf(element), room - 1);
      indexes.set(element, ancestors.length);
      const { ref, tag, role, attrs, classes } = this.markupOf(element);
      return ancestors.push({ ref, tag, role, attrs, classes, caption: this.captionOf(element), up }) - 1;
    };
    const described = elements.map((element) =>
      Object.assign(this.factsOf(element), {
        caption: element.firstElementChild ? this.captionOf(element) : undefined,
        up: indexOf(parentOf(element), LIMITS.lineage),
      }),
    );
    return { ancestors, elements: described };
  }

  pageFacts(): PageFacts {
    const headings = findAll(HEADINGS, this.roots).slice(0, MOST.found).filter(isVisible);
    const main = headings.find((heading) => heading.localName === 'h1');
    return {
      title: tidy(document.title),
      address: pageShape(location.href),
      headings: [...new Set(main ? [main, ...headings] : headings)].map((heading) => this.texts.textOf(heading)),
      asksForPassword: findAll('input[type=password]', this.roots).some(isVisible),
    };
  }

  /** What users know a container by. */
  private readCaption(container: Element): string {
    const [first] = this.texts.nodesIn(container);
    const heading = first?.parentElement?.closest(HEADINGS);
    const own = this.names.givenName(container) || (heading && holds(container, heading) && this.texts.textOf(heading));
    return own ? tidy(own, LENGTH.caption) : this.textBeside(container, 'previousSibling');
  }

  private textBeside(element: Element, side: Side): string {
    const node = this.texts.beside(element, side);
    return node ? this.texts.captionIn(node) : '';
  }

  /** A span that holds all of a button's text stands for the button. */
  private hostOf(element: Element, kind: Kind, text: string): [Element, number] {
    if (kind !== 'content' && !element.matches(MUTE)) return [element, 0];
    let above = parentOf(element);
    for (let levels = 1; above && levels <= LEVELS.near; levels++, above = parentOf(above)) {
      if (this.isHost(above)) return this.texts.textOf(above) === text ? [above, levels] : [element, 0];
    }
    return [element, 0];
  }
}

export function activeModal(roots?: ParentNode[]): Element | undefined {
  return findAll('dialog[open],[aria-modal=true]', roots).findLast(
    (dialog) => isVisible(dialog) && dialog.matches(':modal,[aria-modal=true]') && isOnScreen(dialog),
  );
}

// A closed drawer often keeps `aria-modal` and is only slid out of sight.
function isOnScreen(element: Element): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight && getComputedStyle(element).opacity !== '0';
}

export const looksClickable = (element: Element): boolean =>
  element.matches('[onclick],[tabindex],label,label *,a *,button *') || getComputedStyle(element).cursor === 'pointer';

const optionsOf = (select: HTMLSelectElement): string[] =>
  Array.from(select.options)
    .slice(0, MOST.options)
    .map((option) => tidy(option.text, LENGTH.option));

function iconOf(element: Element, kind: Kind): string {
  if (!element.firstElementChild || (kind !== 'control' && element.childElementCount > 1)) return '';
  const words = findAll('i,svg,use,img,[class*=icon]', [element])
    .slice(0, MOST.icons)
    .flatMap((picture) => ['class', 'data-icon', 'href', 'xlink:href', 'src'].map((name) => picture.getAttribute(name)))
    .map((value) => (value?.startsWith('data:') ? '' : (value ?? '').replace(/\?.*/s, '').replace(/.*[/#]/s, '')));
  return tidy(words.join(' '), LENGTH.icon);
}
