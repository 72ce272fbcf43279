import type { Skeleton, SkeletonNode } from '../snapshot/facts.js';

const LEAST_KEPT = 0.75; // Two forms of one app share about two thirds of their captions, such as Name and Cancel.

/** What frames every page of an app, and so says nothing about this one. */
const SHELL = new Set(['nav', 'aside', 'footer', 'a']);
const ROWS = new Set(['li', 'tr']);
/** Their words come from a page's template, while a paragraph or a cell mostly holds an item's data. */
const CAPTIONS = new Set('h2 h3 h4 h5 h6 button label legend summary th dt input textarea'.split(' '));

/**
 * Rule "same page": whether a page is of the recorded one's kind, whatever its address and title. Most of the captions
 * around the recorded element must still be there, and few may be new. `target` is that element's node: its own words are no evidence,
 * since a look-alike on another page has them too.
 */
export function hasSameContent(recorded: Skeleton, target: number, now: Skeleton): boolean {
  const nodes = nodesOf(recorded);
  const own = nodes[target];
  if (!own) return false;
  const title = nodes.find(({ tag }) => tag === 'h1');
  const content = contentAround(own, title);
  const others = nodes.filter((node) => liesIn(node, content) && !liesIn(node, own) && !(title && liesIn(node, title)));
  const fixed = uniqueWords(others);
  const captions = fixed.filter(({ node }) => node.isCaption);
  const evidence = captions.length > 0 ? captions : fixed;
  const nodesNow = nodesOf(now);
  const present = uniqueWords(nodesNow);
  const isPresent = (word: string): boolean => present.some((other) => other.word === word);
  const kept = evidence.filter(({ word }) => isPresent(word)).length;
  const known = new Set(nodes.flatMap(({ words }) => words));
  // The element may have been reworded, which accounts for one new caption.
  const isReworded = nodes.some((node) => liesIn(node, own) && !node.words.every(isPresent));
  const added = present.filter(({ word, node }) => node.isCaption && !known.has(word)).length - Number(isReworded);
  return kept > 0 && kept >= LEAST_KEPT * Math.max(evidence.length, kept + added);
}

interface Node {
  tag: string;
  words: string[];
  parent: Node | undefined;
  isCaption: boolean;
  /** It is in the app's shell, or in a row of a list. */
  isIgnored: boolean;
}

function nodesOf(skeleton: Skeleton): Node[] {
  const ancestors: Node[] = [];
  return skeleton.map(([depth, names, words]: SkeletonNode) => {
    const [tag = ''] = names.split(' ', 1);
    const parent = ancestors[depth - 1];
    const isSiteHeader = tag === 'header' && !ancestors.slice(0, depth).some((above) => above.tag === 'main');
    const isIgnored = parent?.isIgnored === true || isSiteHeader || SHELL.has(tag) || ROWS.has(tag);
    const isCaption = parent?.isCaption === true || CAPTIONS.has(tag);
    ancestors[depth] = { tag, words: words ? words.split(' ') : [], parent, isCaption, isIgnored };
    return ancestors[depth];
  });
}

/** The `main` around the element; or else the nearest ancestor that holds the page's title too; or else the whole page. */
function contentAround(element: Node, title: Node | undefined): Node {
  const line = [element];
  for (let above = element.parent; above; above = above.parent) line.push(above);
  const withTitle = title && line.slice(1).find((above) => liesIn(title, above));
  return line.find(({ tag }) => tag === 'main') ?? withTitle ?? (line.at(-1) as Node);
}

const liesIn = (node: Node | undefined, outer: Node): boolean =>
  node !== undefined && (node === outer || liesIn(node.parent, outer));

/** A word that repeats belongs to a list, so "Edit" on each card of one is not the "Edit" of an item's page. */
function uniqueWords(nodes: Node[]): { word: string; node: Node }[] {
  const owners = new Map<string, Node | undefined>();
  for (const node of nodes.filter(({ isIgnored }) => !isIgnored))
    for (const word of node.words) owners.set(word, owners.has(word) ? undefined : node);
  return [...owners].flatMap(([word, node]) => (node ? [{ word, node }] : []));
}
