// What a user would call an element: by what it is, what it says and where it stands.
import { quoted } from '../portable/text.js';
import type { Facts, Kind, Markup } from '../snapshot/facts.js';
import { isField, type SeenElement, testIdOf, titleOf } from './element-record.js';
import { isStable } from './text/words.js';

const QUOTED_LAYER = 120; // Enough of a layer's text to recognise it.

const NOUNS_OF_ROLES = new Map(
  Object.entries({
    'button link checkbox switch tab option slider heading row cell list table dialog form menu': '',
    radio: 'radio button',
    'menuitem menuitemcheckbox menuitemradio': 'menu item',
    'listitem treeitem': 'item',
    'gridcell columnheader rowheader': 'cell',
    'alert status': 'notice',
    img: 'image',
  }).flatMap(([roles, noun]) => roles.split(' ').map((role) => [role, noun || role])),
);
const NOUNS_OF_KINDS: Record<Kind, string> = {
  field: 'field',
  select: 'dropdown',
  toggle: 'checkbox',
  file: 'file field',
  control: 'control',
  frame: 'frame',
  content: 'element',
};

/** What holds an element. `name` is empty for a dialog that has none. */
export interface Holder {
  kind: 'row' | 'dialog' | 'section';
  name: string;
}

/** Such as `the Remove button in the row "Monstera"`. */
export function nameElement(element: SeenElement): string {
  const holder = holderOf(element);
  if (!holder) return nameAlone(element);
  return `${nameAlone(element)} ${holder.kind === 'section' ? `under ${quoted(holder.name)}` : `in ${nameHolder(holder)}`}`;
}

/** One element, or a list by its first. */
export function nameElements([first, ...rest]: SeenElement[], count = rest.length + 1): string {
  if (!first) return '';
  return count > 1 ? `the list of ${count} that starts with ${nameAlone(first)}` : nameElement(first);
}

/** Such as `the Remove button`, `the "Postal code" field` or `the heading "Your cart"`. */
export function nameAlone(element: Facts): string {
  const { kind, role, label, attrs, icon } = element;
  const title = isField(element) ? element.name || label || attrs.placeholder : titleOf(element);
  const noun = NOUNS_OF_ROLES.get(role) ?? (kind === 'content' && element.text ? 'text' : NOUNS_OF_KINDS[kind]);
  if (!title) return icon ? `the ${noun} with the icon ${quoted(icon)}` : withHook(`the ${noun}`, element);
  if (kind !== 'content') return `the ${/^\p{Lu}\p{L}{1,19}$/u.test(title) ? title : quoted(title)} ${noun}`;
  return `the ${noun} ${quoted(title)}${label && !hasLetters(title) ? ` labelled ${quoted(label)}` : ''}`;
}

/** Something that lies over the page. */
export const nameLayer = ({ markup, prose, text }: { markup: Markup; prose: string; text: string }): string =>
  text ? `the layer ${quoted(prose || text, QUOTED_LAYER)}` : withHook('a blank layer', markup);

/** For what has no words: adds a test id, id or class, if it has one that a person wrote. */
export function withHook(name: string, markup: Markup): string {
  const hook = [testIdOf(markup), markup.attrs.id, ...markup.classes].find((next) => next && isStable(next));
  return hook ? `${name} named ${quoted(hook)}` : name;
}

/** What a user would call a row. */
export const ROW_ROLES = /^(listitem|row)$/;

/** A block that only looks like its neighbours may be no row to a user, so the markup must say that it is one. */
export function holderOf(element: SeenElement): Holder | undefined {
  const { item, heading, dialog } = element.context;
  const isInRow =
    item?.row && element.lineage.some((step) => ROW_ROLES.test(step.role) && item.shape.startsWith(`${step.tag}.`));
  const key = isInRow && (item.keys.find(hasLetters) ?? (element.role !== 'link' && item.keys[0]));
  if (key) return { kind: 'row', name: key };
  if (dialog) return { kind: 'dialog', name: dialog === 'dialog' ? '' : dialog };
  return heading && heading !== titleOf(element) && heading !== element.label
    ? { kind: 'section', name: heading }
    : undefined;
}

const hasLetters = (text: string): boolean => /\p{L}/u.test(text);

export const nameHolder = ({ kind, name }: Holder): string => `the ${kind}${name && ` ${quoted(name)}`}`;
