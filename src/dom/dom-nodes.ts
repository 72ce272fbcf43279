// The nodes of a `DomTree`. Each property is read from the page when it is first asked for.
import { getRole } from 'dom-accessibility-api';
import type { Box, Kind } from '../snapshot/facts.js';
import { LENGTH, MOST } from '../snapshot/limits.js';
import type { Group } from '../snapshot/roles.js';
import type { State } from '../snapshot/snapshot.js';
import { tidy } from '../snapshot/text-reader.js';
import type { TreeElement, TreeNode, TreeText } from '../snapshot/tree.js';
import { groundOf, inkOf } from './colours.js';
import type { DomTree } from './dom-tree.js';
import { classesOf, findAll, isRendered, parentOf } from './elements.js';
import { ICONS, iconWordsOf, imageOf, isLigature, strokesOf } from './icons.js';
import { attrsOf, CONTROLS, ENTRY_FIELDS, HEADINGS, kindOf, nativeRoleOf, refOf } from './markup.js';
import { IS_IN_STATE } from './states.js';

const OPTIONS = 20; // The options of a select that are kept.

export const SELECTORS: Record<Group, string> = {
  control: CONTROLS,
  field: ENTRY_FIELDS,
  frame: 'iframe,frame',
  heading: HEADINGS,
  label: 'label',
  'table-row': 'tr',
  icon: ICONS,
  drawing: 'svg',
  named: 'img[alt],[aria-label],svg title',
  required: '[required],[aria-required=true]',
  password: 'input[type=password]',
};

// A component that emulates slots overrides these on its own element, so as to hide the children that it draws itself.
const firstChildOf = (node: Node): Node | null => Reflect.get(Node.prototype, 'firstChild', node);
const firstElementOf = (holder: ParentNode): Element | null =>
  holder instanceof Element ? Reflect.get(Element.prototype, 'firstElementChild', holder) : holder.firstElementChild;

abstract class DomNode<Real extends Node> {
  private knownParent: DomElement | undefined;
  private knownInner: boolean | undefined;

  constructor(
    readonly real: Real,
    protected readonly tree: DomTree,
  ) {}

  get parent(): DomElement | undefined {
    this.knownParent ??= this.tree.maybe(parentOf(this.real));
    return this.knownParent;
  }

  get isInner(): boolean {
    this.knownInner ??= this.real.parentNode instanceof ShadowRoot;
    return this.knownInner;
  }

  get previous(): DomElement | DomText | undefined {
    return this.tree.nodeFrom(this.real.previousSibling, 'previousSibling');
  }

  get next(): DomElement | DomText | undefined {
    return this.tree.nodeFrom(this.real.nextSibling, 'nextSibling');
  }

  precedes(other: TreeNode): boolean {
    return (
      other instanceof DomNode && (this.real.compareDocumentPosition(other.real) & Node.DOCUMENT_POSITION_FOLLOWING) > 0
    );
  }
}

export class DomText extends DomNode<Text> implements TreeText {
  readonly isText = true;

  constructor(
    real: Text,
    tree: DomTree,
    readonly text: string,
  ) {
    super(real, tree);
  }

  get isGlyph(): boolean {
    return isLigature(this.real, this.text);
  }
}

export class DomElement extends DomNode<Element> implements TreeElement {
  readonly isText = false;
  readonly tag: string = this.real.localName;
  /** A long list of siblings is walked several times for one fingerprint, so the links are kept. */
  private before: DomElement | undefined;
  private after: DomElement | undefined;
  private knownRole: string | undefined;
  private knownNativeRole: string | undefined;
  private knownKind: Kind | undefined;
  private knownAttributeNames: string[] | undefined;
  private knownAttrs: Record<string, string> | undefined;
  private knownClasses: string[] | undefined;
  private knownRect: DOMRect | undefined;
  private knownStyle: CSSStyleDeclaration | undefined;
  private knownRendered: boolean | undefined;
  private knownImage: string | undefined;

  get ref(): number {
    return refOf(this.real);
  }

  get role(): string {
    this.knownRole ??= getRole(this.real) ?? '';
    return this.knownRole;
  }

  get nativeRole(): string {
    this.knownNativeRole ??= nativeRoleOf(this.real, this.tag);
    return this.knownNativeRole;
  }

  get kind(): Kind {
    this.knownKind ??= kindOf(this.real);
    return this.knownKind;
  }

  get attrs(): Record<string, string> {
    this.knownAttrs ??= attrsOf(this.real, this.attributeNames);
    return this.knownAttrs;
  }

  get classes(): string[] {
    this.knownClasses ??= classesOf(this.real).slice(0, MOST.classes);
    return this.knownClasses;
  }

  get rect(): DOMRect {
    this.knownRect ??= this.real.getBoundingClientRect();
    return this.knownRect;
  }

  get style(): CSSStyleDeclaration {
    this.knownStyle ??= getComputedStyle(this.real);
    return this.knownStyle;
  }

  get isRendered(): boolean {
    this.knownRendered ??= isRendered(this.real);
    return this.knownRendered;
  }

  get box(): Box {
    const { left, top, width, height } = this.rect;
    const { x, y } = this.tree.scroll;
    return [Math.round(left + x), Math.round(top + y), Math.round(width), Math.round(height)];
  }

  get level(): number | undefined {
    return this.nativeRole === 'heading' ? Number(this.tag[1]) : undefined;
  }

  get name(): string | undefined {
    return this.attribute('aria-label');
  }

  get fallbackName(): string | undefined {
    const { kind } = this;
    const text = (name: string): string | undefined => this.attribute(name)?.trim() || undefined;
    if (kind === 'content' || kind === 'frame') return text('alt') ?? text('title');
    if (kind !== 'control') return text('title') ?? text('placeholder');
    return this.tag === 'input' ? (text('value') ?? text('alt') ?? text('title')) : text('title');
  }

  get alt(): string | undefined {
    if (this.tag === 'title' && this.real instanceof SVGElement) return this.real.textContent ?? '';
    return this.tag === 'img' ? this.attribute('alt') : undefined;
  }

  get icon(): string | undefined {
    return iconWordsOf(this);
  }

  get strokes(): string | undefined {
    return this.tag === 'svg' ? strokesOf(this.real) : undefined;
  }

  get image(): string | undefined {
    this.knownImage ??= imageOf(this);
    return this.knownImage || undefined;
  }

  get ink(): string | undefined {
    return this.isRendered ? inkOf(this) : undefined;
  }

  get ground(): string | undefined {
    return this.isRendered ? groundOf(this.style) : undefined;
  }

  get options(): string[] | undefined {
    if (this.kind !== 'select') return undefined;
    const options = Array.from((this.real as HTMLSelectElement).options ?? []).slice(0, OPTIONS);
    return options.map((option) => tidy(option.text, LENGTH.option));
  }

  get namedBy(): DomElement[] | undefined {
    return this.pointedAt('aria-labelledby');
  }

  get describedBy(): DomElement[] | undefined {
    return this.pointedAt('aria-describedby');
  }

  get labelledBy(): DomElement | undefined {
    if (this.kind === 'control' || (this.kind === 'content' && !('labels' in this.real))) return undefined;
    const id = this.attribute('id');
    // A label around a field is not its label, if it is `for` something else.
    return this.tree.maybe((id && this.tree.labelFor(this.real, id)) || this.real.closest('label:not([for])'));
  }

  get shows(): (DomElement | DomText)[] | undefined {
    const assigned = this.real instanceof HTMLSlotElement ? this.real.assignedNodes() : undefined;
    const nodes = assigned?.length ? assigned : this.real.shadowRoot?.childNodes;
    return nodes && Array.from(nodes).flatMap((node) => this.tree.nodeFor(node) ?? []);
  }

  get firstChild(): DomElement | DomText | undefined {
    return this.tree.nodeFrom(firstChildOf(this.real), 'nextSibling');
  }

  get firstElement(): DomElement | undefined {
    return this.tree.maybe(firstElementOf(this.real));
  }

  get previousElement(): DomElement | undefined {
    this.before ??= this.tree.maybe(this.real.previousElementSibling);
    if (this.before) this.before.after = this;
    return this.before;
  }

  get nextElement(): DomElement | undefined {
    this.after ??= this.tree.maybe(this.real.nextElementSibling);
    if (this.after) this.after.before = this;
    return this.after;
  }

  get elementCount(): number {
    return this.real.childElementCount;
  }

  is(state: State): boolean {
    return IS_IN_STATE[state](this);
  }

  /** Most attributes that are asked for are absent, which the list of names tells without a call into the DOM. */
  attribute(name: string): string | undefined {
    return this.attributeNames.includes(name) ? (this.real.getAttribute(name) ?? undefined) : undefined;
  }

  children(): DomElement[] {
    const children: DomElement[] = [];
    // A form with a field named "children" has no other property of that name.
    for (const holder of [this.real.shadowRoot, this.real])
      for (let child = holder && firstElementOf(holder); child; child = child.nextElementSibling)
        children.push(this.tree.elementFor(child));
    return children;
  }

  find(group: Group, most: number): DomElement[] {
    if (most > 1) return findAll(SELECTORS[group], [this.real]).slice(0, most).map(this.tree.elementFor);
    const first = this.real.querySelector(SELECTORS[group]);
    return first ? [this.tree.elementFor(first)] : [];
  }

  private get attributeNames(): string[] {
    this.knownAttributeNames ??= this.real.getAttributeNames();
    return this.knownAttributeNames;
  }

  private pointedAt(attribute: string): DomElement[] | undefined {
    const ids = this.attribute(attribute)?.split(/\s+/);
    const root = ids && (this.real.getRootNode() as Partial<Document>);
    return ids?.flatMap((id) => this.tree.maybe(root?.getElementById?.(id)) ?? []);
  }
}
