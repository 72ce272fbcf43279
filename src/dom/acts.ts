import type { Act } from '../driver/look.js';
import { closest } from './elements.js';
import { CONTROLS, FIELDS, isSubmit } from './markup.js';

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

export function noteAct(element: Element, act: Act): void {
  if (act === 'hover') return;
  usedElements.add(element);
  const by = element.closest('button') ?? element;
  const submits = act === 'click' ? isSubmit(by) : act === 'enter' && by instanceof HTMLInputElement;
  const form = submits ? (by as HTMLInputElement).form : null;
  lastSubmit = form ? { by, form, invalid: form.matches(':invalid') } : undefined;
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
