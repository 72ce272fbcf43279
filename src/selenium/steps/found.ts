import { BY } from '../../selector/selenium/by.js';
import type { Held } from '../../webdriver/driver/held.js';
import { Usage } from '../../webdriver/steps/usage.js';

/** An element or a shadow root that the test has been given. */
export interface Found extends Held {
  usage: Usage;
  /** It is one item of a list. */
  isItem?: boolean;
  /** What the test has typed into it since it was cleared. */
  typed?: string;
}

const found = new WeakMap<object, Found>();

/** The usage of each `WebElementPromise` that a search has returned. */
export const promised: WeakMap<object, Usage> = new WeakMap();

export function noteFound(object: object, how: Pick<Found, 'selector' | 'path' | 'usage'> & Partial<Found>): void {
  found.set(object, {
    handle: object,
    ...how,
    selector: BY.marked(how.selector, 'held'),
    path: BY.marked(how.path, 'held'),
  });
}

/** Also for what a script or a relative locator has found. */
export function foundAs(object: object): Found {
  if (!found.has(object))
    noteFound(object, { selector: BY.unknownElement, path: BY.unknownElement, usage: new Usage() });
  return found.get(object) as Found;
}
