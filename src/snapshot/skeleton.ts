import { withoutCodes } from '../portable/codes.js';
import { memo } from '../portable/memo.js';
import { digest, digestOfWords } from '../portable/text.js';
import { PRIVATE_ATTRIBUTE, USUAL_TEST_ID } from '../portable/tokens.js';
import type { Skeleton, SkeletonNode, WholePage } from './facts.js';
import { LENGTH } from './limits.js';
import { lineOf, type Tree, type TreeElement } from './tree.js';

/** The elements around a step's own that its skeleton keeps, and the children of each. More would crowd the memory. */
const KEPT = { elements: 400, children: 24 };

type Outline = Pick<WholePage, 'skeleton' | 'refs'>;
/** The texts that may hold a short code, each with its digest. */
export type SkeletonTexts = [digest: string, text: string][];
type Children = (parent: TreeElement) => TreeElement[];

export const wholeSkeleton = (tree: Tree): Outline => outline(tree, (parent) => childrenOf(parent).filter(isShown));

/** The part of the skeleton around an element, which is stored with its record. */
export function skeletonAround(tree: Tree, target: TreeElement): Outline & { texts: SkeletonTexts } {
  const texts: SkeletonTexts = [];
  return { ...outline(tree, nearest(target), texts), texts };
}

/** Whether a stored skeleton has left nothing of its page out. */
export function isWhole(skeleton: Skeleton | undefined): boolean {
  const children: number[] = [];
  const hasRoom = ([depth]: SkeletonNode): boolean => {
    children.splice(depth, children.length, (children[depth] ?? 0) + 1);
    return (children[depth] as number) < KEPT.children / 2;
  };
  return skeleton !== undefined && skeleton.length < KEPT.elements && skeleton.every(hasRoom);
}

/** Whether an element would still be stored as this node. */
export const isStoredAs = (element: TreeElement, node: SkeletonNode): boolean =>
  nodeOf(element, node[0], []).join() === node.join();

/** Only a skeleton that is to be stored has `texts` to fill. */
function outline(tree: Tree, keptIn: Children, texts?: SkeletonTexts): Outline {
  const skeleton: Skeleton = [];
  const refs: number[] = [];
  const open: [TreeElement, number][] = [[tree.body, 0]];
  for (let next = open.pop(); next; next = open.pop()) {
    const [element, depth] = next;
    refs.push(element.ref);
    skeleton.push(nodeOf(element, depth, texts));
    for (const child of keptIn(element).toReversed()) open.push([child, depth + 1]);
  }
  return { skeleton, refs };
}

/** Keeps the ancestors of an element, and then what is fewest steps away from it. */
function nearest(target: TreeElement): Children {
  const line = lineOf(target);
  const kept = new Map(line.map((step, at) => [step, line.slice(Math.max(0, at - 1), at)]));
  const queue = new Set([target]);
  for (const element of queue) {
    if (queue.size > KEPT.elements) break;
    const all = childrenOf(element);
    const below = kept.get(element)?.[0];
    const start = Math.max(0, all.indexOf(below as TreeElement) - KEPT.children / 2);
    const children = all.slice(start, start + KEPT.children).filter((child) => child === below || isShown(child));
    kept.set(element, children);
    for (const next of [...children, element.parent ?? target]) queue.add(next);
  }
  return (parent) => kept.get(parent) ?? [];
}

const childrenOf: Children = (parent) => (parent.nativeRole === 'img' || parent.is('silent') ? [] : parent.children());

const isShown = (element: TreeElement): boolean => !element.is('unlisted') && !element.is('unrendered');

const LABELS = /^(aria-label|title|alt|placeholder)$/;
const OF_LOOK_OR_STATE =
  /^(id|resource-id|role|type|tabindex|dir|lang|width|height|viewBox|fill|stroke.*|target|rel|aria-.*)$/;

const sortOfAttribute = memo((name: string): 'label' | 'test-id' | 'key' | 'ignored' => {
  if (LABELS.test(name)) return 'label';
  if (USUAL_TEST_ID.test(name)) return 'test-id';
  return OF_LOOK_OR_STATE.test(name) || PRIVATE_ATTRIBUTE.test(name) ? 'ignored' : 'key';
});

function nodeOf(element: TreeElement, depth: number, texts: SkeletonTexts | undefined): SkeletonNode {
  const { attrs } = element;
  const names = [element.tag];
  const words: string[] = [];
  const keys: string[] = [];
  const addWords = (text: string): void => {
    if (!text.trim()) return;
    const plain = withoutCodes(text);
    const word = digestOfWords(plain);
    addTo(words, word);
    if (texts && /\d|[A-Z]{4}/.test(plain)) texts.push([word, plain]);
    // Older skeletons have digests of whole texts.
    if (!texts && plain !== text) addTo(words, digestOfWords(text));
  };
  if (/^\S+$/.test(attrs.id ?? '')) names.push(`#${attrs.id}`);
  for (const name of element.classes) names.push(`.${name}`);
  addWords(ownText(element));
  addTo(keys, element.strokes ?? '');
  for (const name of Object.keys(attrs)) {
    const sort = sortOfAttribute(name);
    const value = attrs[name] as string;
    if (sort === 'label' || (name === 'value' && /^(submit|button)$/i.test(attrs.type ?? ''))) addWords(value);
    else if (sort === 'test-id' && /^\S+$/.test(value)) addTo(names, `@${value}`);
    else if (sort !== 'ignored') {
      names.push(`[${name}`);
      // A value with a number is mostly a count or a build's, and would give each run a skeleton of its own.
      if (/^(?!true$|false$)\D{2,}$/.test(value)) addTo(keys, digest(value));
    }
  }
  // A driver need not repeat a name among the attributes.
  if (words.length === 0) addWords(element.name?.slice(0, LENGTH.value) ?? '');
  return [depth, names.join(' '), words.join(' '), keys.join(' ')];
}

function addTo(list: string[], entry: string): void {
  if (entry && !list.includes(entry)) list.push(entry);
}

function ownText(element: TreeElement): string {
  let text = '';
  for (let child = element.firstChild; child && text.length < LENGTH.value; child = child.next)
    if (child.isText) text += child.text;
  return text.slice(0, LENGTH.value);
}
