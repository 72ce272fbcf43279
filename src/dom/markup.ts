import { getRole } from 'dom-accessibility-api';
import { safeAddress } from '../portable/address.js';
import type { Kind, Markup } from './facts.js';
import { LENGTH, MOST } from './thresholds.js';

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

export function markupOf(element: Element): Markup {
  const classes = Array.from(element.classList).slice(0, MOST.classes);
  const role = getRole(element) ?? '';
  return { ref: refOf(element), tag: element.localName, role, attrs: attrsOf(element), classes };
}

export function attrsOf(element: Element): Markup['attrs'] {
  const attrs: Record<string, string> = {};
  const holdsInput = element.matches('input,textarea') && ['field', 'file'].includes(kindOf(element));
  const typed = holdsInput ? (element as HTMLInputElement).value : '';
  // Unlike `attributes`, this makes no node for each.
  for (const name of element.getAttributeNames()) {
    if (UNREAD.test(name) || SECRET.test(name) || (holdsInput && /value|model/.test(name))) continue;
    const value = element.getAttribute(name) ?? '';
    if (ADDRESSES.test(name) || /^(https?:)?\/\S*[?#]/.test(value))
      attrs[name] = safeAddress(value).slice(0, LENGTH.address);
    else if (value.length <= LENGTH.value && !(typed && value === typed && /^(data-|title)/.test(name)))
      attrs[name] = value;
  }
  return attrs;
}

export function kindOf(element: Element): Kind {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'checkbox' || element.type === 'radio') return 'toggle';
    if (element.type === 'file') return 'file';
    return element.matches(BUTTONS) ? 'control' : 'field';
  }
  const role = element.getAttribute('role') ?? '';
  if (element.localName === 'select') return 'select';
  if (element.localName === 'iframe' || element.localName === 'frame') return 'frame';
  if (TOGGLE_ROLES.includes(role)) return 'toggle';
  if (element.localName === 'textarea' || element.matches(EDITABLE) || FIELD_ROLES.includes(role)) return 'field';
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
const elements: WeakRef<Element>[] = [];

/** A number by which Node can name the element again, without any mark on the page. */
export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = FIRST_REF + elements.push(new WeakRef(element));
    refs.set(element, ref);
  }
  return ref;
}

export function elementOf(ref: number): Element | undefined {
  const element = elements[ref - FIRST_REF - 1]?.deref();
  return element?.isConnected ? element : undefined;
}
