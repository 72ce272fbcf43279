import type { parseDocument } from 'htmlparser2';
import { attributeFor, TEST_ID } from '../selector/native/hooks.js';
import type { Box } from '../snapshot/facts.js';
import type { SnapshotElement } from '../snapshot/snapshot.js';

/** An element of a page source. */
export type SourceNode = Extract<ReturnType<typeof parseDocument>['children'][number], { attribs: unknown }>;

/** What one node of a page source is, in terms that are the same on every platform. It holds no value of a field. */
export interface Widget
  extends Pick<SnapshotElement, 'tag' | 'role' | 'kind' | 'level' | 'name' | 'fallbackName' | 'states'> {
  attrs: Record<string, string>;
  box: Box;
  /** The text that it shows itself. */
  text: string;
  isOn?: boolean | undefined;
  /** A swipe up or down scrolls it, and chooses nothing. */
  scrolls?: boolean;
  isBusy?: boolean;
  /** It is a dialog in which the system asks for a permission. */
  asksPermission?: boolean;
}

/** Gives `undefined` for a part of the system that is left out with all that is in it, such as the keyboard. */
export type Platform = (node: SourceNode) => Widget | undefined;

export const childrenOf = (node: Pick<SourceNode, 'children'>): SourceNode[] =>
  node.children.filter((child): child is SourceNode => 'attribs' in child);

export const parentOf = ({ parent }: SourceNode): SourceNode | undefined =>
  parent && 'attribs' in parent ? (parent as SourceNode) : undefined;

export const hasInside = (node: SourceNode, test: (inner: SourceNode) => boolean): boolean =>
  childrenOf(node).some((child) => test(child) || hasInside(child, test));

/** An accessibility id as a hook, and as a name unless it is only for tests on a widget that has words of its own. */
export function readAccessibilityId(id: string, hasWords: boolean): Pick<Widget, 'attrs' | 'name'> {
  if (!id) return { attrs: {} };
  const attribute = attributeFor(id);
  return { attrs: { [attribute]: id }, name: attribute === TEST_ID && hasWords ? undefined : id };
}
