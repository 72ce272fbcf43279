import { memo } from '../portable/memo.js';
import type { Box, Kind } from './facts.js';
import { type Group, IS_IN_GROUP } from './roles.js';
import type { Snapshot, SnapshotElement, SnapshotText, State } from './snapshot.js';
import type { Tree, TreeElement, TreeNode, TreeText } from './tree.js';

/** A snapshot, with its nodes linked. */
export class SnapshotTree implements Tree {
  readonly nodes: (DataElement | DataText)[] = [];
  /** Those outside private trees first, as a live page finds them. */
  readonly elements: DataElement[];
  readonly body: TreeElement;
  readonly modal: TreeElement | undefined;
  /** The elements of a group, in reading order. */
  readonly membersOf: (group: Group) => DataElement[] = memo((group) =>
    this.nodes.filter((node): node is DataElement => !node.isText && IS_IN_GROUP[group](node)),
  );
  private readonly byRef = new Map<number, DataElement>();

  constructor(private readonly snapshot: Snapshot) {
    const scopes = new Map<DataElement | undefined, DataElement[]>();
    for (const data of snapshot.nodes) {
      const parent = this.nodes[data.parent] as DataElement | undefined;
      const index = this.nodes.length;
      const node = 'text' in data ? new DataText(data, index, parent) : new DataElement(data, index, parent, this);
      this.nodes.push(node);
      parent?.append(node);
      if (node.isText) continue;
      this.byRef.set(node.ref, node);
      if (!scopes.get(node.owner)?.push(node)) scopes.set(node.owner, [node]);
    }
    for (const node of this.nodes.toReversed()) if (node.parent) node.parent.end = Math.max(node.parent.end, node.end);
    this.elements = scopes.get(undefined) ?? [];
    for (const element of this.elements) for (const inner of scopes.get(element) ?? []) this.elements.push(inner);
    const body = this.elements.find(({ nativeRole }) => nativeRole === 'page') ?? this.elements[0];
    if (!body) throw new Error('a snapshot needs a root element');
    this.body = body;
    this.modal = this.elementOf(snapshot.modal);
  }

  elementOf(ref: number | undefined): TreeElement | undefined {
    return ref === undefined ? undefined : this.byRef.get(ref);
  }

  about(): ReturnType<Tree['about']> {
    const { title, address, theme } = this.snapshot;
    return { title, address, theme };
  }

  count(tag?: string): number {
    return this.elements.filter((element) => !element.owner && element.tag === (tag ?? element.tag)).length;
  }

  findAll(group: Group): TreeElement[] {
    return this.elements.filter(IS_IN_GROUP[group]);
  }

  findAlike({ tag, className = '' }: { tag?: string; className?: string }): TreeElement[] {
    return this.elements.filter((element) => element.tag === tag || element.classes.includes(className));
  }

  findTexts(test: (text: string) => boolean): TreeText[] {
    return this.nodes.filter((node): node is DataText => node.isText && test(node.text));
  }
}

abstract class DataNode {
  readonly isInner: boolean;
  /** The element whose private tree it is in. */
  readonly owner: DataElement | undefined;
  previous: TreeNode | undefined;
  next: TreeNode | undefined;
  /** The index of its last descendant. */
  end: number;

  constructor(
    data: SnapshotElement | SnapshotText,
    readonly index: number,
    readonly parent: DataElement | undefined,
  ) {
    this.isInner = data.isInner === true;
    this.owner = this.isInner ? parent : parent?.owner;
    this.end = index;
  }

  precedes(other: TreeNode): boolean {
    return other instanceof DataNode && this.index < other.index;
  }
}

class DataText extends DataNode implements TreeText {
  readonly isText = true;
  readonly text: string;
  readonly isGlyph: boolean;

  constructor(data: SnapshotText, index: number, parent: DataElement | undefined) {
    super(data, index, parent);
    this.text = data.text;
    this.isGlyph = data.isGlyph === true;
  }
}

class DataElement extends DataNode implements TreeElement {
  readonly isText = false;
  readonly ref: number;
  readonly tag: string;
  readonly role: string;
  readonly nativeRole: string;
  readonly kind: Kind;
  readonly attrs: Record<string, string>;
  readonly classes: string[];
  readonly box: Box;
  readonly level: number | undefined;
  readonly name: string | undefined;
  readonly fallbackName: string | undefined;
  readonly alt: string | undefined;
  readonly icon: string | undefined;
  readonly strokes: string | undefined;
  readonly image: string | undefined;
  readonly ink: string | undefined;
  readonly ground: string | undefined;
  readonly options: string[] | undefined;
  firstChild: TreeNode | undefined;
  firstElement: TreeElement | undefined;
  previousElement: TreeElement | undefined;
  nextElement: TreeElement | undefined;
  elementCount = 0;
  private lastChild: DataElement | DataText | undefined;
  private readonly elements: DataElement[] = [];

  constructor(
    private readonly data: SnapshotElement,
    index: number,
    parent: DataElement | undefined,
    private readonly tree: SnapshotTree,
  ) {
    super(data, index, parent);
    this.ref = data.ref;
    this.tag = data.tag;
    this.role = data.role;
    this.nativeRole = data.nativeRole ?? data.role;
    this.kind = data.kind;
    this.attrs = data.attrs ?? {};
    this.classes = data.classes ?? [];
    this.box = data.box ?? [0, 0, 0, 0];
    this.level = data.level;
    this.name = data.name;
    this.fallbackName = data.fallbackName;
    this.alt = data.alt;
    this.icon = data.icon;
    this.strokes = data.strokes;
    this.image = data.image;
    this.ink = data.ink;
    this.ground = data.ground;
    this.options = data.options;
  }

  get namedBy(): TreeElement[] | undefined {
    return this.data.namedBy?.flatMap((ref) => this.tree.elementOf(ref) ?? []);
  }

  get labelledBy(): TreeElement | undefined {
    return this.tree.elementOf(this.data.labelledBy);
  }

  get describedBy(): TreeElement[] | undefined {
    return this.data.describedBy?.flatMap((ref) => this.tree.elementOf(ref) ?? []);
  }

  get shows(): TreeNode[] | undefined {
    return this.data.shows?.flatMap((index) => this.tree.nodes[index] ?? []);
  }

  is(state: State): boolean {
    return this.data.states?.includes(state) === true;
  }

  children(): TreeElement[] {
    return this.elements;
  }

  find(group: Group, most: number): TreeElement[] {
    if (this.elementCount === 0) return [];
    const members = this.tree.membersOf(group);
    const found: TreeElement[] = [];
    for (let at = firstAfter(members, this.index); found.length < most; at++) {
      const member = members[at];
      if (!member || member.index > this.end) break;
      if (member.owner === this.owner) found.push(member);
    }
    return found;
  }

  append(child: DataElement | DataText): void {
    if (this.lastChild?.isInner === child.isInner) {
      this.lastChild.next = child;
      child.previous = this.lastChild;
    }
    this.lastChild = child;
    if (!child.isInner) this.firstChild ??= child;
    if (child.isText) return;
    const last = this.elements.at(-1);
    if (last?.isInner === child.isInner) {
      last.nextElement = child;
      child.previousElement = last;
    }
    this.elements.push(child);
    if (child.isInner) return;
    this.firstElement ??= child;
    this.elementCount++;
  }
}

/** A binary search for the first element that comes after the node with this index. */
function firstAfter(elements: DataElement[], index: number): number {
  let low = 0;
  let high = elements.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((elements[middle] as DataElement).index > index) high = middle;
    else low = middle + 1;
  }
  return low;
}
