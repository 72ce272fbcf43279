import type { SkeletonOffer } from '../driver/look.js';
import { withoutCodes } from '../portable/codes.js';
import { digest, digestOfWords } from '../portable/text.js';
import { PRIVATE_ATTRIBUTE, USUAL_TEST_ID } from '../portable/tokens.js';
import type { Skeleton, SkeletonNode, WholePage } from '../snapshot/facts.js';
import { attrsOf, FIRST_REF, refOf } from './markup.js';
import { memo } from './memo.js';
import { SILENT } from './text-reader.js';
import { LENGTH, MOST } from './thresholds.js';
import { classesOf, isRendered, lineOf, parentOf } from './tree.js';

/** The elements around a step's own that its skeleton keeps, and the children of each. More would crowd the memory. */
const SKELETON = { elements: 400, children: 24 };

interface Drawn extends Required<SkeletonOffer> {
  indexes: Map<Element, number>;
  /** How many elements the document had. */
  size: number;
}

let last: Drawn | undefined;

/** The skeleton of the page around the first element, and the places of all in it. Steps on an unchanged page share one. */
export function skeletonAround(targets: Element[], known?: number): { offer: SkeletonOffer; places: number[] } {
  const [first] = targets as [Element];
  const size = document.getElementsByTagName('*').length;
  const isAsDrawn =
    last?.nodes[last.indexes.get(first) ?? -1]?.slice(1).join() === nodeOf(first, 0, []).slice(1).join();
  if (!last || last.size !== size || !isAsDrawn) {
    const texts: Texts = [];
    const { elements, nodes } = draw(nearest(first), texts);
    const indexes = new Map(elements.map((element, index) => [element, index]));
    last = { id: (last?.id ?? FIRST_REF) + 1, nodes, texts, indexes, size };
  }
  const { id, nodes, texts, indexes } = last;
  return {
    offer: id === known ? { id } : { id, nodes, texts },
    places: targets.map((target) => indexes.get(target) ?? -1),
  };
}

export function wholeSkeleton(): Pick<WholePage, 'skeleton' | 'refs'> {
  const { elements, nodes } = draw((parent) => childrenOf(parent).filter(isShown));
  return { skeleton: nodes, refs: elements.map(refOf) };
}

/** The same icon has the same strokes, whatever its classes are called. */
export function drawingOf(picture: Element): string {
  const strokes = Array.from(picture.querySelectorAll('[d],[points]')).slice(0, MOST.icons);
  const source = strokes.map((stroke) => stroke.getAttribute('d') ?? stroke.getAttribute('points')).join('');
  return source && digest(source.slice(0, LENGTH.raw));
}

type Texts = Drawn['texts'];
type Children = (parent: Element) => Element[];

/** Only a skeleton that is to be stored has `texts` to fill. */
function draw(keptIn: Children, texts?: Texts): { elements: Element[]; nodes: Skeleton } {
  const [elements, nodes]: [Element[], Skeleton] = [[], []];
  const open: [Element, number][] = [[document.body ?? document.documentElement, 0]];
  for (let next = open.pop(); next; next = open.pop()) {
    const [element, depth] = next;
    elements.push(element);
    nodes.push(nodeOf(element, depth, texts));
    for (const child of keptIn(element).toReversed()) open.push([child, depth + 1]);
  }
  return { elements, nodes };
}

/** Keeps the ancestors of an element, and then what is fewest steps away from it. */
function nearest(target: Element): Children {
  const line = lineOf(target);
  const kept = new Map<Element, Element[]>(line.map((step, at) => [step, line.slice(Math.max(0, at - 1), at)]));
  const [queue, queued] = [[target], new Set([target])];
  for (const element of queue) {
    if (queue.length > SKELETON.elements) break;
    const [all, below] = [childrenOf(element), kept.get(element)?.[0]];
    const start = Math.max(0, all.indexOf(below as Element) - SKELETON.children / 2);
    const children = all.slice(start, start + SKELETON.children).filter((child) => child === below || isShown(child));
    kept.set(element, children);
    for (const next of [...children, parentOf(element) ?? target])
      if (queued.size < queued.add(next).size) queue.push(next);
  }
  return (parent) => kept.get(parent) ?? [];
}

const LEAVES = `svg,${SILENT}`;

function childrenOf(parent: Element): Element[] {
  const children: Element[] = [];
  // A form with a field named "children" has no other property of that name.
  for (const holder of parent.matches(LEAVES) ? [] : [parent.shadowRoot, parent])
    for (let child = holder?.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

const isShown = (element: Element): boolean => element.localName !== 'br' && isRendered(element);

const LABELS = /^(aria-label|title|alt|placeholder)$/;
const OF_LOOK_OR_STATE = /^(id|role|type|tabindex|dir|lang|width|height|viewBox|fill|stroke.*|target|rel|aria-.*)$/;

const sortOfAttribute = memo((name: string): 'label' | 'test-id' | 'key' | 'ignored' => {
  if (LABELS.test(name)) return 'label';
  if (USUAL_TEST_ID.test(name)) return 'test-id';
  return OF_LOOK_OR_STATE.test(name) || PRIVATE_ATTRIBUTE.test(name) ? 'ignored' : 'key';
});

function nodeOf(element: Element, depth: number, texts: Texts | undefined): SkeletonNode {
  const tag = element.localName;
  const [names, words, keys]: [string[], string[], string[]] = [[tag], [], []];
  const addWords = (text: string): void => {
    const plain = withoutCodes(text);
    const word = text.trim() && digestOfWords(plain);
    addTo(words, word);
    if (texts && /\d|[A-Z]{4}/.test(plain)) texts.push([word, plain]);
    // Older skeletons have digests of whole texts.
    if (!texts && plain !== text) addTo(words, digestOfWords(text));
  };
  const id = element.getAttribute('id') ?? '';
  if (/^\S+$/.test(id)) names.push(`#${id}`);
  for (const name of classesOf(element).slice(0, MOST.classes)) names.push(`.${name}`);
  addWords(ownText(element));
  if (tag === 'svg') addTo(keys, drawingOf(element));
  const attrs = attrsOf(element);
  for (const name of Object.keys(attrs)) {
    const sort = sortOfAttribute(name);
    const value = attrs[name] as string;
    if (sort === 'label' || (name === 'value' && element.matches('[type=submit],[type=button]'))) addWords(value);
    else if (sort === 'test-id' && /^\S+$/.test(value)) addTo(names, `@${value}`);
    else if (sort !== 'ignored') {
      names.push(`[${name}`);
      // A value with a number is mostly a count or a build's, and would give each run a skeleton of its own.
      if (/^(?!true$|false$)\D{2,}$/.test(value)) addTo(keys, digest(value));
    }
  }
  return [depth, names.join(' '), words.join(' '), keys.join(' ')];
}

function addTo(list: string[], entry: string): void {
  if (entry && !list.includes(entry)) list.push(entry);
}

function ownText(element: Element): string {
  let text = '';
  for (let child = element.firstChild; child && text.length < LENGTH.value; child = child.nextSibling)
    if (child instanceof Text) text += child.data.trim();
  return text && element.matches(SILENT) ? '' : text.slice(0, LENGTH.value);
}
