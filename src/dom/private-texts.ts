// What Node needs to hide things and to find them again. None of it is stored or sent as it is.
import { unlessThrown } from '../portable/errors.js';
import { kindOf } from './markup.js';

export function focusedValue(): string | undefined {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (!field || kindOf(field) !== 'field') return undefined;
  return (field as HTMLInputElement).value ?? field.textContent;
}

/** The texts in the page's local and session storage, also inside JSON, each with the name that it is kept under. */
export function storedValues(): [name: string, value: string][] {
  const inside = ([name, value]: [string, unknown]): [string, string][] => {
    const parsed: unknown = typeof value === 'string' ? (unlessThrown(() => JSON.parse(value)) ?? value) : value;
    if (typeof parsed === 'object' && parsed !== null) return Object.entries(parsed).flatMap(inside);
    return typeof value === 'string' ? [[name, typeof parsed === 'string' ? parsed : value]] : [];
  };
  // A sandboxed frame may not even name its storage.
  return (unlessThrown(() => [localStorage, sessionStorage].flatMap(Object.entries)) ?? []).flatMap(inside);
}
