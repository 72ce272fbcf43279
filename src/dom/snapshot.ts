import { LIMITS } from '../portable/limits.js';
import type { Snapshot, SnapshotElement, State, TooLarge } from '../snapshot/snapshot.js';
import type { DomElement, DomText } from './dom-nodes.js';
import { DomTree } from './dom-tree.js';
import { findAll } from './elements.js';
import { IS_IN_STATE } from './states.js';

const STATES = Object.keys(IS_IN_STATE) as State[];
/** All that the readers ask of an element that is no candidate itself. */
const STATES_OF_UNLISTED: State[] = ['unlisted', 'unrendered', 'invisible', 'silent'];

type DomNode = DomElement | DomText;

/** The whole document as data, or the count alone when it has too many elements. */
export function snapshot(): Snapshot | TooLarge {
  const tree = new DomTree();
  const all = findAll('*', tree.allRoots());
  if (all.length > LIMITS.elements) {
    const listed = all.filter((element) => !tree.elementFor(element).is('unlisted'));
    if (listed.length > LIMITS.elements) return { tooMany: listed.length };
  }
  const nodes: Snapshot['nodes'] = [];
  const order: DomNode[] = [];
  const redirected: [SnapshotElement, DomNode[]][] = [];
  // A stack, since a page may be nested more deeply than calls can be.
  const open: [node: DomNode, parent: number][] = [[tree.elementFor(document.documentElement), -1]];
  for (let next = open.pop(); next; next = open.pop()) {
    const [node, parent] = next;
    const index = order.push(node) - 1;
    const sibling = node.next;
    if (sibling) open.push([sibling, parent]);
    if (node.isText) {
      nodes.push({ parent, isInner: node.isInner || undefined, text: node.text, isGlyph: node.isGlyph || undefined });
      continue;
    }
    const { firstChild, shows } = node;
    const data = dataOf(node, parent);
    nodes.push(data);
    if (firstChild) open.push([firstChild, index]);
    if (shows) redirected.push([data, shows]);
    if (shows?.[0] && node.real.shadowRoot) open.push([shows[0], index]);
  }
  const indexes = new Map(redirected.length > 0 ? order.map((node, index) => [node, index]) : []);
  for (const [data, shows] of redirected) data.shows = shows.flatMap((node) => indexes.get(node) ?? []);
  return { ...tree.about(), modal: tree.modal?.ref, nodes };
}

/** What is `undefined` is left out of the JSON. */
function dataOf(element: DomElement, parent: number): SnapshotElement {
  const { role, nativeRole, kind, classes } = element;
  const isListed = !element.is('unlisted');
  const states = (isListed ? STATES : STATES_OF_UNLISTED).filter((state) => element.is(state));
  const hasInk = element.tag === 'svg' || element.image !== undefined || hasOwnText(element);
  return {
    parent,
    isInner: element.isInner || undefined,
    ref: element.ref,
    tag: element.tag,
    role,
    nativeRole: nativeRole === role ? undefined : nativeRole,
    kind,
    attrs: element.attrs,
    classes: classes.length > 0 ? classes : undefined,
    box: isListed ? element.box : undefined,
    states: states.length > 0 ? states : undefined,
    level: element.level,
    name: element.name,
    fallbackName: element.fallbackName,
    alt: element.alt,
    icon: element.icon,
    strokes: element.strokes,
    image: element.image,
    ink: hasInk ? element.ink : undefined,
    ground: isListed && (kind === 'content' || kind === 'control') ? element.ground : undefined,
    options: element.options,
    namedBy: element.namedBy?.map(({ ref }) => ref),
    labelledBy: element.labelledBy?.ref,
    describedBy: element.describedBy?.map(({ ref }) => ref),
  };
}

function hasOwnText(element: DomElement): boolean {
  for (let child = element.firstChild; child; child = child.next) if (child.isText) return true;
  return element.shows?.some((node) => node.isText) === true;
}
