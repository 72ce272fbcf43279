import { getRole } from 'dom-accessibility-api';
import { safeAddress } from '../portable/address.js';
import type { Kind, Markup } from '../snapshot/facts.js';
import { memo } from './memo.js';
import { LENGTH, MOST } from './thresholds.js';
import { classesOf, findAll } from './tree.js';

const CONTROL_ROLES = 'button link tab menuitem option treeitem combobox'.split(' ');
const TOGGLE_ROLES = 'checkbox radio switch menuitemcheckbox menuitemradio'.split(' ');
const FIELD_ROLES = 'textbox searchbox spinbutton slider'.split(' ');
const withRole = (roles: string[]): string => roles.map((role) => `[role=${role}]`).join();

export const EDITABLE = '[contenteditable]:not([contenteditable=false])';
export const BUTTONS = 'button,[role=button],input:is([type=submit],[type=button],[type=reset],[type=image])';
export const CONTROLS = `a,summary,${BUTTONS},${withRole(CONTROL_ROLES)}`;
export const FIELDS = `input:not([type=hidden]),textarea,select,${EDITABLE},${withRole([...FIELD_ROLES, ...TOGGLE_ROLES])}`;

const UNREAD = /^(class|style|is|on.*|srcset|srcdoc|sizes|d|points|nonce|integrity|xmlns.*|ping|_ng.*|data-v-.*)$/;
const SECRET = /token|secret|passw|csrf|api-?key|authori[sz]|cookie|jwt/i;
const ADDRESSES = /^(href|src|action|formaction|xlink:href)$/;

const sortOfAttribute = memo((name: string): 'unread' | 'address' | 'plain' =>
  UNREAD.test(name) || SECRET.test(name) ? 'unread' : ADDRESSES.test(name) ? 'address' : 'plain',
);

export function markupOf(element: Element): Markup {
  const classes = classesOf(element).slice(0, MOST.classes);
  const role = getRole(element) ?? '';
  return { ref: refOf(element), tag: element.localName, role, attrs: attrsOf(element), classes };
}

export function attrsOf(element: Element): Markup['attrs'] {
  const attrs: Record<string, string> = {};
  const tag = element.localName;
  const holdsInput = (tag === 'input' || tag === 'textarea') && ['field', 'file'].includes(kindOf(element));
  const typed = holdsInput ? (element as HTMLInputElement).value : '';
  // Unlike `attributes`, this makes no node for each.
  for (const name of element.getAttributeNames()) {
    const sort = sortOfAttribute(name);
    if (sort === 'unread' || (holdsInput && /value|model/.test(name))) continue;
    const value = element.getAttribute(name) ?? '';
    if (sort === 'address' || /^(https?:)?\/\S*[?#]/.test(value))
      attrs[name] = safeAddress(value).slice(0, LENGTH.address);
    else if (value.length <= LENGTH.value && !(typed && value === typed && /^(data-|title)/.test(name)))
      attrs[name] = value;
  }
  return attrs;
}

export function kindOf(element: Element): Kind {
  const tag = element.localName;
  if (tag === 'input' && element instanceof HTMLInputElement) {
    const { type } = element;
    if (type === 'checkbox' || type === 'radio') return 'toggle';
    if (type === 'file') return 'file';
    return element.matches(BUTTONS) ? 'control' : 'field';
  }
  if (tag === 'select') return 'select';
  if (tag === 'iframe' || tag === 'frame') return 'frame';
  const role = element.getAttribute('role') ?? '';
  if (TOGGLE_ROLES.includes(role)) return 'toggle';
  if (tag === 'textarea' || element.matches(EDITABLE) || FIELD_ROLES.includes(role)) return 'field';
  return element.matches(CONTROLS) ? 'control' : 'content';
}

export const isEnabled = (element: Element): boolean =>
  !element.matches(':disabled') && !element.closest('[aria-disabled=true]');

export function isSubmit(element: Element): element is HTMLButtonElement | HTMLInputElement {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isButton && (element.type === 'submit' || element.type === 'image') && element.form !== null;
}

/** Refs start at a random number, so that one from before a navigation names nothing after it. */
export const FIRST_REF: number = (crypto.getRandomValues(new Uint16Array(1))[0] ?? 0) * 2 ** 24;

const refs = new WeakMap<Element, number>();
let lastRef = FIRST_REF;

/** A number by which Node can name the element again, without any mark on the page. */
export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = ++lastRef;
    refs.set(element, ref);
  }
  return ref;
}

/** Searches the page. That is seldom needed, while a `WeakRef` to each element would slow every survey. */
export const elementOf = (ref: number): Element | undefined =>
  findAll('*').find((element) => refs.get(element) === ref);
