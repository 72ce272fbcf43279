// The names that a developer gave an element: its id, test id, classes, field name, address and other attributes.

import { perObject } from '../portable/memo.js';
import type { Markup } from '../snapshot/facts.js';
import { controlOf, isTestIdOf, type SeenElement, testIdOf } from './element-record.js';
import { conceptsIn, distinct, isStable, squash } from './text/words.js';

/** A hook that no look-alike had, and that the candidate still has. */
export type Anchor = 'id' | 'test id' | 'name attribute' | 'address' | 'data attribute';

export interface Hooks {
  id: string;
  testId: string;
  fieldName: string;
  /** Where it leads, or empty if that is nowhere. */
  address: string;
  /** `name=value` for the other attributes that say what it is. */
  attributes: string[];
}

/** These change with state or layout, or are hooks of their own. */
const NOT_IDENTITY =
  /^(id|resource-id|name|href|role|title|alt|tabindex|hidden|disabled|checked|selected|open|required|readonly|width|height|target|rel|dir|lang|for|colspan|rowspan|aria-.*|data-(state|focus.*|hover.*|active|selected|highlighted|index|.*-idx))$/;

export const identifyingAttributes = (markup: Markup): [string, string][] =>
  Object.entries(markup.attrs).filter(
    ([name, value]) => value && !NOT_IDENTITY.test(name) && !isTestIdOf(name, markup),
  );

/** The inside of a control has the hooks of that control too. */
export const hooksOf: (element: SeenElement) => Hooks = perObject((element) => {
  const control = controlOf(element);
  const attrs = control === element ? element.attrs : { ...control.attrs, ...element.attrs };
  const link = (element.kind === 'frame' ? attrs.src : attrs.href) ?? '';
  return {
    id: attrs.id ?? '',
    testId: testIdOf(element) || testIdOf(control),
    fieldName: attrs.name ?? '',
    address: /^(#|javascript:)?$/.test(link)
      ? ''
      : link.replace(/^(https?:)?\/\/(www\.)?/, '//').replace(/(?<=.)\/(?=$|[?#])/, ''),
    attributes: [...new Set([element, control])]
      .flatMap(identifyingAttributes)
      .map(([name, value]) => `${name.replace(/^data-/, '')}=${value}`),
  };
});

/** The id, test id and classes, as they are written. */
export const namesOf = (markup: Markup): string[] =>
  [markup.attrs.id ?? '', testIdOf(markup), ...markup.classes].filter(Boolean);

/** The words of those names, without their hashes. */
export const markupWords: (markup: Markup) => string[] = perObject((markup) =>
  distinct(namesOf(markup).map(conceptsIn)),
);

/** The domain that an address names, without its subdomains. It is empty for the machine that the app runs on. */
function siteOf(address: string): string {
  const host = /^\/\/([^/?#:]+)/.exec(address)?.[1] ?? '';
  return /^[\d.]+$/.test(host) ? '' : (/[^.]+\.[^.]+$/.exec(host)?.[0] ?? '');
}

/** Whether two links lead to the same place. The app's own origin changes with each deployment. */
export function isSameAddress(a: string, b: string): boolean {
  if (a === b || a === '' || b === '') return a !== '' && b !== '';
  const pathOf = (address: string): string => address.replace(/^\/\/[^/?#]*(?=\/)/, '');
  return pathOf(a) === pathOf(b) && !areOtherSites(a, b);
}

export const areOtherSites = (a: string, b: string): boolean =>
  siteOf(a) !== '' && siteOf(b) !== '' && siteOf(a) !== siteOf(b);

/** Rule "known rival": a hook that a look-alike had too is no evidence. */
export function anchorsOf(target: SeenElement, candidate: SeenElement, rivals: readonly SeenElement[]): Anchor[] {
  const was = hooksOf(target);
  const is = hooksOf(candidate);
  const holds = (hook: 'id' | 'testId' | 'fieldName'): boolean =>
    was[hook] !== '' &&
    squash(was[hook]) === squash(is[hook]) &&
    !rivals.some((rival) => hooksOf(rival)[hook] === was[hook]);
  const anchors: Anchor[] = [];
  if (holds('id') && isStable(was.id)) anchors.push('id');
  if (holds('testId')) anchors.push('test id');
  // The boxes of a group share a name, and their values say which is which.
  if (holds('fieldName') && (target.kind !== 'toggle' || target.attrs.value === candidate.attrs.value))
    anchors.push('name attribute');
  const leadsThere = (element: SeenElement): boolean => isSameAddress(was.address, hooksOf(element).address);
  if (was.address && leadsThere(candidate) && !was.address.includes('*') && !rivals.some(leadsThere))
    anchors.push('address');
  if (was.attributes.some((pair) => is.attributes.includes(pair) && isKey(pair, rivals)))
    anchors.push('data attribute');
  return anchors;
}

/** The look-alikes had this attribute too, each with a value of its own: a date, an item's id, a column. */
function isKey(pair: string, rivals: readonly SeenElement[]): boolean {
  if (/^(type|placeholder|[^=]*(index|idx|pos|order)[^=]*)=|=\d{1,2}$/.test(pair)) return false;
  const name = pair.slice(0, pair.indexOf('=') + 1);
  const others = rivals.flatMap((rival) => hooksOf(rival).attributes).filter((other) => other.startsWith(name));
  return others.length > 0 && !others.includes(pair);
}
