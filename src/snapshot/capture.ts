import { LIMITS } from '../portable/limits.js';
import type { Capture } from './facts.js';
import { LENGTH } from './limits.js';
import type { PageReader } from './page-reader.js';
import { isControl, withNativeRole } from './roles.js';
import { around, closest, holds, lineOf, type Tree, type TreeElement } from './tree.js';

const isForm = withNativeRole('form');

/** A record of what a locator found, with its look-alikes. `count` is how many it matched. */
export function captureOf(reader: PageReader, targets: [TreeElement, ...TreeElement[]], count: number): Capture {
  const [first] = targets;
  const isOther = (element: TreeElement): boolean =>
    !targets.some((target) => holds(target, element) || holds(element, target));
  const nameOf = (element: TreeElement): string => reader.names.nameOf(element) || reader.texts.textOf(element);
  const peers = byDistance(peersOf(reader.tree, first), first).filter(isOther);
  const near = peers.slice(0, LIMITS.knownNames);
  const name = nameOf(first);
  const twins = [...near.filter((peer) => name && nameOf(peer) === name), ...withSameText(reader, first)];
  const rivals = new Set([...peers.slice(0, 2 * LIMITS.rivals), ...twins.filter(isOther).slice(0, LIMITS.rivals)]);
  const required = closest(first, isForm)?.find('required', LIMITS.knownNames) ?? [];
  return {
    ...reader.survey([...targets, ...rivals]),
    targets: targets.length,
    count,
    known: [...new Set(near.map((peer) => nameOf(peer).slice(0, LENGTH.caption)))].filter(Boolean),
    required: required.map((field) => reader.names.labelOf(field)),
  };
}

function peersOf(tree: Tree, element: TreeElement): TreeElement[] {
  const { kind, tag } = element;
  if (kind === 'frame' || kind === 'control') return tree.findAll(kind);
  if (kind !== 'content') return tree.findAll('field');
  if (around(element, isControl)) return tree.findAll('control');
  const [className] = element.classes;
  const sameClass = className ? tree.findAlike({ className }) : [];
  return sameClass.length > 2 * LIMITS.rivals ? sameClass : tree.findAlike({ tag, className });
}

/** The nearest peers in reading order, alternating between those before the element and those after it. */
function byDistance(peers: TreeElement[], element: TreeElement): TreeElement[] {
  const at =
    lineOf(element)
      .map((step) => peers.indexOf(step))
      .find((index) => index >= 0) ?? 0;
  const distances = Array.from({ length: LIMITS.knownNames }, (_, index) => index);
  return distances.flatMap((distance) => [peers[at - distance], peers[at + distance + 1]]).filter((peer) => !!peer);
}

/** Elements anywhere on the page that show the same text. */
function withSameText({ tree, texts }: PageReader, element: TreeElement): TreeElement[] {
  const [own, more] = texts.nodesIn(element);
  if (!own || more) return [];
  const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '') || text;
  const wanted = bare(own.text);
  const last = wanted.slice(-1);
  // This runs on every text of the page, so the cheap tests come first.
  const isSame = (text: string): boolean =>
    Math.abs(text.length - own.text.length) <= 2 &&
    text.slice(-3).toLowerCase().includes(last) &&
    bare(text) === wanted;
  const found: TreeElement[] = [];
  for (const { parent } of tree.findTexts(isSame)) {
    if (parent && !holds(element, parent) && !parent.is('unlisted')) found.push(closest(parent, isControl) ?? parent);
    if (found.length === LIMITS.rivals) break;
  }
  return found;
}
