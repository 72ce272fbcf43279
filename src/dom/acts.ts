import { CONTROLS, FIELDS, isSubmit } from './markup.js';
import { closest } from './tree.js';

/** What a step is about to do to its element. */
export type Act = 'click' | 'enter' | 'other';

/** The elements that the test's steps have acted on in this document. */
export const usedElements: WeakSet<Element> = new WeakSet();

interface Submit {
  by: Element;
  form: HTMLFormElement;
  /** Whether a field was invalid at that moment. Later the form may be invalid only because it was sent and reset. */
  invalid: boolean;
}

let lastSubmit: Submit | undefined;

/** The submit that the test's latest action attempted, if it was one. */
export const latestSubmit = (): Submit | undefined => lastSubmit;

export function noteAct(element: Element, act: Act, invalid: boolean = isInInvalidForm(element)): void {
  usedElements.add(element);
  const by = element.closest('button') ?? element;
  const submits = act === 'click' ? isSubmit(by) : act === 'enter' && by instanceof HTMLInputElement;
  const form = submits ? (by as HTMLInputElement).form : null;
  lastSubmit = form ? { by, form, invalid } : undefined;
}

const isInInvalidForm = (element: Element): boolean =>
  ((element.closest('button') ?? element) as HTMLInputElement).form?.matches?.(':invalid') === true;

// The selector engine and the probes run in two script worlds, which share nothing but the document and its events.
const [ASK, TELL] = ['playwright-heal-ask', 'playwright-heal-tell'];
const unshared: [Element, Act, boolean][] = [];

/** For the selector engine: keeps an act until the probes ask for it. */
export function shareAct(element: Element, act: Act): void {
  unshared.push([element, act, isInInvalidForm(element)]);
  document.addEventListener(ASK, tellActs);
}

function tellActs(): void {
  for (const [element, ...note] of unshared.splice(0))
    (element.isConnected ? element : document).dispatchEvent(
      new CustomEvent(TELL, { composed: true, detail: JSON.stringify(note) }),
    );
}

/** For the probes: notes the acts that the selector engine has seen since they last asked. */
export function takeSharedActs(): void {
  const take = (event: Event): void => {
    const [element] = event.composedPath();
    if (element instanceof Element) noteAct(element, ...(JSON.parse((event as CustomEvent).detail) as [Act, boolean]));
    else lastSubmit = undefined;
  };
  document.addEventListener(TELL, take, true);
  document.dispatchEvent(new Event(ASK));
  document.removeEventListener(TELL, take, true);
}

/** For a driver that sends its actions past the probes: notes each as the page gets it. */
export function watchActs(): void {
  const note = (event: Event): void => {
    const [target] = event.composedPath();
    const key = event instanceof KeyboardEvent ? event.key : undefined;
    if (!event.isTrusted || !(target instanceof Element) || key === 'Escape') return;
    const act = key === undefined ? 'click' : key === 'Enter' ? 'enter' : 'other';
    usedElements.add(target);
    noteAct(closest(target, `${CONTROLS},${FIELDS}`) ?? target, act);
  };
  for (const type of ['click', 'keydown']) addEventListener(type, note, { capture: true, passive: true });
}
