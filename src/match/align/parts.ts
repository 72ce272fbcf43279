import type { Skeleton, SkeletonNode } from '../../snapshot/facts.js';

/** An element with the wrappers that hold nothing else. Releases add and drop those freely, so they count as one. */
export interface Part {
  /** Its place in document order, and that of its last descendant. */
  index: number;
  end: number;
  up: Part | undefined;
  children: Part[];
  /** The index in the skeleton of its outermost element that has words, or else of its innermost. */
  worded: number;
  names: string[];
  words: string[];
  keys: string[];
}

/** A skeleton as a tree of parts. */
export interface Parts {
  all: Part[];
  /** By the index of an element in the skeleton. */
  ofNode: Part[];
  /** The index of each element's parent, or -1. */
  parents: number[];
}

/** A list with one item is still a list. */
const ITEM = /^(li|tr)( |$)/;

export function partsOf(skeleton: Skeleton): Parts {
  const path: number[] = [];
  const childCounts = skeleton.map(() => 0);
  const parents = skeleton.map(([depth], node) => {
    path[depth] = node;
    const parent = path[depth - 1] ?? -1;
    if (parent >= 0) childCounts[parent] = (childCounts[parent] ?? 0) + 1;
    return parent;
  });
  const all: Part[] = [];
  const ofNode: Part[] = [];
  for (let node = 0; node < skeleton.length; node++) {
    const [, names, words, keys] = skeleton[node] as SkeletonNode;
    const parent = parents[node] ?? -1;
    const up = ofNode[parent];
    const isWrapped = up && childCounts[parent] === 1 && !ITEM.test(names);
    const index = all.length;
    const part = isWrapped ? up : { index, end: index, up, children: [], worded: node, names: [], words: [], keys: [] };
    if (!isWrapped) {
      all.push(part);
      up?.children.push(part);
    }
    ofNode.push(part);
    if (part.words.length === 0) part.worded = node;
    part.names = joined(part.names, names);
    part.words = joined(part.words, words);
    part.keys = joined(part.keys, keys);
  }
  for (const part of all.toReversed()) part.end = part.children.at(-1)?.end ?? part.index;
  return { all, ofNode, parents };
}

/** A skeleton's own lists have no entry twice. */
function joined(known: string[], list: string): string[] {
  if (list === '') return known;
  const entries = list.split(' ');
  return known.length === 0 ? entries : [...new Set([...known, ...entries])];
}

export const contains = (outer: Part, inner: Part): boolean => outer.index <= inner.index && inner.index <= outer.end;

/** The part and its ancestors, nearest first. */
export function lineOf(part: Part): Part[] {
  const line: Part[] = [];
  for (let next: Part | undefined = part; next; next = next.up) line.push(next);
  return line;
}

/** The position of the first entry that is at or after a place, in a list that is in document order. */
export function firstFrom<Entry>(entries: Entry[], index: number, partOf: (entry: Entry) => Part): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (partOf(entries[middle] as Entry).index < index) low = middle + 1;
    else high = middle;
  }
  return low;
}
