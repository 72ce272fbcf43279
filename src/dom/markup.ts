import { getRole } from 'dom-accessibility-api';
import { safeAddress } from '../portable/address.js';
import { memo } from '../portable/memo.js';
import type { Kind, Markup } from '../snapshot/facts.js';
import { LENGTH, MOST } from '../snapshot/limits.js';
import { classesOf, findAll } from './elements.js';

const CONTROL_ROLES = 'button link tab menuitem option treeitem combobox'.split(' ');
const TOGGLE_ROLES = 'checkbox radio switch menuitemcheckbox menuitemradio'.split(' ');
const FIELD_ROLES = 'textbox searchbox spinbutton slider'.split(' ');
const withRole = (roles: string[]): string => roles.map((role) => `[role=${role}]`).join();

export const EDITABLE = '[contenteditable]:not([contenteditable=false])';
const BUTTON_TYPES = '[type=submit],[type=button],[type=reset],[type=image]';
const BUTTONS = `button,[role=button],input:is(${BUTTON_TYPES})`;
const OTHER_FIELDS = `textarea,select,${EDITABLE},${withRole([...FIELD_ROLES, ...TOGGLE_ROLES])}`;
export const CONTROLS = `a,summary,${BUTTONS},${withRole(CONTROL_ROLES)}`;
export const FIELDS = `input:not([type=hidden]),${OTHER_FIELDS}`;
/** The same without the inputs that are buttons. */
export const ENTRY_FIELDS = `input:not([type=hidden],${BUTTON_TYPES}),${OTHER_FIELDS}`;
export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption';
export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';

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

export function attrsOf(element: Element, names: string[] = element.getAttributeNames()): Markup['attrs'] {
  const attrs: Record<string, string> = {};
  const tag = element.localName;
  const holdsInput = (tag === 'input' || tag === 'textarea') && ['field', 'file'].includes(kindOf(element));
  const typed = holdsInput ? (element as HTMLInputElement).value : '';
  for (const name of names) {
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

const NATIVE_ROLES = new Map(
  Object.entries({
    page: 'body',
    heading: 'h1 h2 h3 h4 h5 h6',
    caption: 'legend caption',
    label: 'label',
    term: 'dt',
    link: 'a',
    button: 'button',
    disclosure: 'summary',
    img: 'img svg',
    dialog: 'dialog',
    region: 'section',
    article: 'article',
    form: 'form',
    group: 'fieldset',
    list: 'ul ol',
    listitem: 'li',
    table: 'table',
    rowgroup: 'tbody',
    row: 'tr',
    cell: 'td',
    columnheader: 'th',
    banner: 'header',
    contentinfo: 'footer',
    navigation: 'nav',
    complementary: 'aside',
    main: 'main',
    status: 'output',
    meter: 'meter',
    progressbar: 'progress',
  }).flatMap(([role, tags]) => tags.split(' ').map((tag) => [tag, role])),
);

/** The part that an element plays by its tag, whatever role it has been given. */
export function nativeRoleOf(element: Element, tag: string): string {
  if (tag === 'input') return /^(submit|button|reset|image)$/.test((element as HTMLInputElement).type) ? 'button' : '';
  if (tag === 'td' && element.parentElement?.parentElement?.localName === 'thead') return 'columnheader';
  return element.getAttribute('aria-modal') === 'true' ? 'dialog' : (NATIVE_ROLES.get(tag) ?? '');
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

/** Searches the page. That is seldom needed, while a `WeakRef` to each element would slow every snapshot. */
export const elementOf = (ref: number): Element | undefined =>
  findAll('*').find((element) => refs.get(element) === ref);
