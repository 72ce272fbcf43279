import { pageShape } from '../portable/address.js';
import { LIMITS } from '../portable/thresholds.js';
import { usedElements } from './acts.js';
import { ContextReader, HEADINGS } from './context-reader.js';
import type { Facts, Kind, Packed, PageFacts } from './facts.js';
import { CONTROLS, isEnabled, isSubmit, kindOf, markupOf } from './markup.js';
import { NameReader } from './name-reader.js';
import { drawingOf } from './skeleton.js';
import { TextReader, tidy } from './text-reader.js';
import { LENGTH, LEVELS, MOST } from './thresholds.js';
import { findAll, holds, isVisible, parentOf, showsIn } from './tree.js';

/** A button that leaves its role, and often its name, to the element around it. */
const MUTE = '[role=button] > button:is([role=presentation],[role=none],[tabindex="-1"])';

/** Describes elements as they are at one moment. It only reads: no write, focus, hover or scroll. */
export class PageReader {
  readonly texts: TextReader = new TextReader();
  readonly names: NameReader = new NameReader(this.texts);
  private readonly contexts = new ContextReader(this.texts, this.names);
  private readonly scroll = { x: scrollX, y: scrollY };
  private readonly modal: Element | undefined;

  constructor(private readonly roots: ParentNode[] = [document]) {
    this.modal = activeModal(roots);
  }

  factsOf(element: Element): Facts {
    const text = this.texts.textOf(element);
    const [control, host] = this.hostOf(element, text);
    const kind = kindOf(control);
    const label = this.names.labelOf(element, kind);
    const picture = element.localName === 'svg' ? element : kind === 'control' && element.querySelector('svg');
    const drawing = picture && drawingOf(picture);
    const box = element.getBoundingClientRect();
    const beside = (side: 'previousSibling' | 'nextSibling'): string =>
      tidy(this.texts.beside(element, side)?.data ?? '', LENGTH.caption);
    return {
      ...markupOf(element),
      kind,
      name: this.names.nameOf(control, kind),
      text,
      label,
      ...(kind !== 'content' && kind !== 'control' && { hasLabel: this.names.hasLabel(element) }),
      icon: iconOf(element, kind),
      ...(drawing && { drawing }),
      host,
      ...(element instanceof HTMLSelectElement && { options: optionsOf(element) }),
      context: this.contexts.contextOf(element, label),
      before: beside('previousSibling'),
      after: beside('nextSibling'),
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
      submits: isSubmit(control),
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
      return ancestors.push({ ...markupOf(element), caption: this.captionOf(element), up }) - 1;
    };
    const described = elements.map((element) => ({
      ...this.factsOf(element),
      ...(element.firstElementChild && { caption: this.captionOf(element) }),
      up: indexOf(parentOf(element), LIMITS.lineage),
    }));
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
  private captionOf(container: Element): string {
    const [first] = this.texts.nodesIn(container);
    const heading = first?.parentElement?.closest(HEADINGS);
    const own = this.names.givenName(container) || (heading && holds(container, heading) && this.texts.textOf(heading));
    return tidy(own || (this.texts.beside(container, 'previousSibling')?.data ?? ''), LENGTH.caption);
  }

  /** A span that holds all of a button's text stands for the button. */
  private hostOf(element: Element, text: string): [Element, number] {
    if (kindOf(element) !== 'content' && !element.matches(MUTE)) return [element, 0];
    let above = parentOf(element);
    for (let levels = 1; above && levels <= LEVELS.near; levels++, above = parentOf(above)) {
      if (above.matches(CONTROLS) && !above.matches(MUTE))
        return this.texts.textOf(above) === text ? [above, levels] : [element, 0];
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
  if (kind !== 'control' && element.childElementCount > 1) return '';
  const inside = element.firstElementChild ? element.querySelectorAll('i,svg,use,img,[class*=icon]') : [];
  const words = Array.from(inside)
    .slice(0, MOST.icons)
    .flatMap((picture) => ['class', 'data-icon', 'href', 'xlink:href', 'src'].map((name) => picture.getAttribute(name)))
    .map((value) => (value?.startsWith('data:') ? '' : (value ?? '').replace(/\?.*/s, '').replace(/.*[/#]/s, '')));
  return tidy(words.join(' '), LENGTH.icon);
}
