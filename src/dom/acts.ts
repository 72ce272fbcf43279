import { isSubmit } from './markup.js';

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

export function noteAct(element: Element, act: Act): void {
  usedElements.add(element);
  const by = element.closest('button') ?? element;
  const submits = act === 'click' ? isSubmit(by) : act === 'enter' && by instanceof HTMLInputElement;
  const form = submits ? (by as HTMLInputElement).form : null;
  lastSubmit = form ? { by, form, invalid: form.matches(':invalid') } : undefined;
}
