import { WDIO_SYNTAX, type WdioPart } from '../selector/wdio/written.js';
import type { CallStack } from '../webdriver/call-site.js';
import type { Held } from '../webdriver/driver/held.js';
import { Usage } from '../webdriver/steps/usage.js';
import type { Element, List, Scope } from './api.js';

/** What a command or a matcher is about. */
export type Subject = Element | List;

/** A call of `$` or `$$` whose string can be healed. */
export interface Query {
  scope: Scope;
  name: string;
  part: WdioPart;
  /** Its arguments after the string. */
  options: unknown[];
  stack: CallStack;
  /** The element that it searches in. */
  root: Held<Element> | undefined;
}

/** What is known of an element or a list that the test has been given, whether or not its search has a match. */
export interface Found {
  /** How the test came by it, as written. */
  selector: string;
  /** The same with its heals. */
  path: string;
  query?: Query;
  /** That of the latest step which has found it. */
  usage: Usage;
  /** It is one item of a list. */
  isItem?: boolean;
  /** What the test has typed into it since it was cleared. */
  typed?: string;
}

export const founds: WeakMap<object, Found> = new WeakMap();

/** For what a script, a function or a way that is not taken apart has found. */
export const unknownFound = (): Found => ({
  selector: WDIO_SYNTAX.unknownElement,
  path: WDIO_SYNTAX.unknownElement,
  usage: new Usage(),
});

export const foundAs = (subject: Subject): Found => founds.get(subject) ?? unknownFound();

export const foundBy = (query: Query): Found => ({
  selector: WDIO_SYNTAX.searchIn(query.root?.selector, query.part),
  path: WDIO_SYNTAX.searchIn(query.root?.path, query.part),
  query,
  usage: new Usage(),
});

export function itemOf({ selector, path, usage }: Found, index: number): Found {
  const item = (whole: string): string => WDIO_SYNTAX.marked(whole, 'item', String(index));
  return { selector: item(selector), path: item(path), usage, isItem: true };
}

export function heldOf(element: Element): Held<Element> {
  const { selector, path } = foundAs(element);
  return { selector: WDIO_SYNTAX.marked(selector, 'held'), path: WDIO_SYNTAX.marked(path, 'held'), handle: element };
}

export const firstOf = (subject: Subject): Element | undefined =>
  Array.isArray(subject) ? (subject.length > 0 ? subject[0] : undefined) : subject;

export const hasMatch = (subject: Subject): boolean => Boolean(firstOf(subject)?.elementId);
