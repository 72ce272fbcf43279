import { unlessThrown } from '../portable/errors.js';

const LOAD_MS = 10_000; // For a rebuilt page's style sheet or image. One with a bad address never reports.

/** A document as a trace shows it. */
export interface TracedDocument {
  hasDoctype: boolean;
  root: TracedElement;
  /** The names of the custom elements that its scripts had defined. */
  defined: string[];
  url: string;
}

export interface TracedElement {
  /** As `nodeName` gives it. */
  name: string;
  attrs: [string, string][];
  children: TracedNode[];
  shadow?: { children: TracedNode[]; sheets: string[] };
  /** Style sheets that its document has adopted. Only the root has them. */
  sheets?: string[];
  content?: TracedDocument;
  state: ElementState;
}

export type TracedNode = TracedElement | string;

/** What markup does not say. */
export interface ElementState {
  value?: string;
  checked?: boolean;
  selected?: boolean;
  opened?: 'modal' | 'dialog' | 'popover';
  scroll?: [left: number, top: number];
  /** The traced call found this element. */
  isTarget?: boolean;
}

/** What is left on a rebuilt element for Node to ask about. Every element has its document's address. */
export interface Marked {
  tracedTarget?: boolean;
  ownerDocument: { tracedUrl?: string };
}

const HTML = 'http://www.w3.org/1999/xhtml';
const FOREIGN = new Map([
  ['svg', 'http://www.w3.org/2000/svg'],
  ['math', 'http://www.w3.org/1998/Math/MathML'],
]);

/**
 * Replaces this page with a traced one, given as JSON. It is made node by node, since the HTML parser would rearrange
 * what scripts had built, such as a `div` in a `p`.
 */
export const rebuild = (tree: string): Promise<void> => new Builder(window).build(JSON.parse(tree));

class Builder {
  private readonly loads: Promise<unknown>[] = [];
  private readonly states: [Element, ElementState][] = [];
  private readonly roots: DocumentOrShadowRoot[] = [];

  constructor(private readonly view: typeof window) {}

  async build({ hasDoctype, root, defined, url }: TracedDocument): Promise<void> {
    const { document, customElements, HTMLElement } = this.view;
    // Only parsing can put a document into quirks mode, or take it out.
    document.open();
    document.write(hasDoctype ? '<!doctype html><html>' : '<html>');
    document.close();
    Object.assign(document, { tracedUrl: url });
    // Style sheets often hide what is not yet `:defined`.
    for (const name of defined)
      if (!customElements.get(name)) unlessThrown(() => customElements.define(name, class extends HTMLElement {}));
    document.documentElement.replaceWith(this.element(root, HTML));
    this.adopt(document, root.sheets ?? []);
    for (const [element, state] of this.states) unlessThrown(() => restore(element, state));
    (document.activeElement as HTMLElement | null)?.blur();
    await Promise.all(this.loads);
    // A font is fetched only once the layout needs it.
    document.documentElement.getBoundingClientRect();
    await document.fonts.ready;
    // Animations have started anew, and at their start a dialog may be transparent or off the screen.
    for (const animation of this.roots.flatMap((next) => next.getAnimations())) unlessThrown(() => animation.finish());
    for (const [element, { scroll }] of this.states)
      if (scroll) element.scrollTo({ left: scroll[0], top: scroll[1], behavior: 'instant' });
  }

  private element({ name, attrs, children, shadow, content, state }: TracedElement, around: string): Element {
    const isHtml = name === name.toUpperCase();
    const space = isHtml ? HTML : (FOREIGN.get(name) ?? around);
    const create = (tag: string): Element => this.view.document.createElementNS(space, tag);
    // The traced browser may have allowed a name that this one does not, and that must not cost the page.
    const element = unlessThrown(() => create(isHtml ? name.toLowerCase() : name)) ?? create('span');
    for (const [attribute, value] of attrs) unlessThrown(() => setAttribute(element, attribute, value));
    const fill = (parent: ParentNode, nodes: TracedNode[]): void => {
      for (const node of nodes) parent.append(typeof node === 'string' ? node : this.element(node, space));
    };
    const root = shadow && unlessThrown(() => element.attachShadow({ mode: 'open' }));
    if (shadow && root) {
      fill(root, shadow.children);
      this.adopt(root, shadow.sheets);
    }
    fill(element, children);
    if (Object.keys(state).length > 0) this.states.push([element, state]);
    if (element.matches('iframe,frame')) this.loads.push(fillFrame(element as HTMLIFrameElement, content));
    else if (willLoad(element)) this.loads.push(loaded(element));
    return element;
  }

  private adopt(root: DocumentOrShadowRoot, texts: string[]): void {
    this.roots.push(root);
    root.adoptedStyleSheets = texts.map((text) => {
      const sheet = new this.view.CSSStyleSheet();
      sheet.replaceSync(text);
      return sheet;
    });
  }
}

function setAttribute(element: Element, name: string, value: string): void {
  if (name.startsWith('xlink:')) element.setAttributeNS('http://www.w3.org/1999/xlink', name, value);
  else element.setAttribute(name, value);
}

const willLoad = (element: Element): boolean =>
  element.matches('link[rel=stylesheet i][href]:not([href=""],[disabled],[type]:not([type="text/css" i]))') ||
  element.matches('img[src]:not([src=""],[loading=lazy i])') ||
  (element.localName === 'style' && /^\s*(@charset[^;]*;\s*)?@import/.test(element.textContent ?? ''));

const loaded = (element: Element): Promise<unknown> =>
  new Promise((done) => {
    for (const type of ['load', 'error']) element.addEventListener(type, done, { once: true });
    setTimeout(done, LOAD_MS);
  });

async function fillFrame(frame: HTMLIFrameElement, content: TracedDocument | undefined): Promise<void> {
  const loading = frame.getAttribute('loading');
  frame.removeAttribute('loading');
  // With `srcdoc`, a frame keeps its `src` for locators to find, and does not go there.
  frame.setAttribute('srcdoc', '');
  await loaded(frame);
  if (loading !== null) frame.setAttribute('loading', loading);
  if (content && frame.contentWindow) await new Builder(frame.contentWindow as typeof window).build(content);
}

function restore(element: Element, { value, checked, selected, opened, isTarget }: ElementState): void {
  const field = element as HTMLInputElement;
  if (isTarget) Object.assign(element, { tracedTarget: true } satisfies Partial<Marked>);
  if (checked !== undefined) field.checked = checked;
  if (selected !== undefined) (element as HTMLOptionElement).selected = selected;
  if (opened === 'dialog') element.setAttribute('open', '');
  if (opened === 'modal') (element as HTMLDialogElement).showModal();
  if (opened === 'popover') field.showPopover();
  if (value !== undefined && value !== field.value && field.type !== 'file') field.value = value;
}
