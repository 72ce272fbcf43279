// What the readers in this folder work on. A snapshot implements it, and so does a live page, which reads only the
// nodes that are asked for. That is how recording a step stays cheap on a large page.
import type { Box, PageFacts } from './facts.js';
import type { Group } from './roles.js';
import type { State, Traits } from './snapshot.js';

export interface Tree {
  /** The element that holds all that is shown. */
  readonly body: TreeElement;
  readonly modal: TreeElement | undefined;
  about(): Pick<PageFacts, 'title' | 'address' | 'theme'>;
  /** How many elements it has with this tag, or in all. Those in private trees are not counted. */
  count(tag?: string): number;
  findAll(group: Group): TreeElement[];
  /** The elements that have the tag or the class. */
  findAlike(like: { tag?: string; className?: string }): TreeElement[];
  findTexts(test: (text: string) => boolean): Iterable<TreeText>;
}

export type TreeNode = TreeElement | TreeText;

interface Linked {
  readonly parent: TreeElement | undefined;
  readonly previous: TreeNode | undefined;
  readonly next: TreeNode | undefined;
  /** It belongs to its parent's private tree, and is no sibling of the parent's other children. */
  readonly isInner: boolean;
  /** Whether it comes earlier in reading order. */
  precedes(other: TreeNode): boolean;
}

export interface TreeText extends Linked {
  readonly isText: true;
  readonly text: string;
  readonly isGlyph: boolean;
}

/** `snapshot.ts` says what the fields mean. Only `children` and `shows` lead into a private tree. */
export interface TreeElement extends Linked, Traits {
  readonly isText: false;
  readonly attrs: Record<string, string>;
  readonly classes: string[];
  readonly nativeRole: string;
  readonly box: Box;
  readonly namedBy: TreeElement[] | undefined;
  readonly labelledBy: TreeElement | undefined;
  readonly describedBy: TreeElement[] | undefined;
  readonly shows: TreeNode[] | undefined;
  readonly firstChild: TreeNode | undefined;
  readonly firstElement: TreeElement | undefined;
  readonly previousElement: TreeElement | undefined;
  readonly nextElement: TreeElement | undefined;
  readonly elementCount: number;
  is(state: State): boolean;
  children(): TreeElement[];
  /** Its first descendants in a group. */
  find(group: Group, most: number): TreeElement[];
}

/** The element and its ancestors, nearest first. */
export function lineOf(element: TreeElement, most = Number.POSITIVE_INFINITY): TreeElement[] {
  const line: TreeElement[] = [];
  for (let next: TreeElement | undefined = element; next && line.length < most; next = next.parent) line.push(next);
  return line;
}

export function holds(outer: TreeElement, inner: TreeNode): boolean {
  for (let next: TreeNode | undefined = inner; next; next = next.parent) if (next === outer) return true;
  return false;
}

type Test = (element: TreeElement) => boolean;

/** The nearest ancestor that passes a test. The search does not leave a private tree. */
export function around(node: TreeNode, test: Test): TreeElement | undefined {
  for (let next = node; next.parent && !next.isInner; next = next.parent) if (test(next.parent)) return next.parent;
  return undefined;
}

/** The same, starting with the element itself. */
export const closest = (element: TreeElement, test: Test): TreeElement | undefined =>
  test(element) ? element : around(element, test);
