import type { Node } from '@babel/types';
import { addTo } from '../../portable/add-to.js';
import { unitsOf } from '../../selector/dialects.js';
import { textsOf } from '../../selector/locator.js';
import type { Part } from '../../selector/playwright/calls.js';
import { type Segment, stringsOf, type TracedLink } from '../trace/trace-chain.js';
import { needsOf, type Text, textsBelow } from '../trace/trace-text.js';
import type { Option } from './option.js';
import { isSettledAt, names } from './page-at.js';
import { type Surroundings, singlesOut } from './singles-out.js';

/** A call of a locator, and whether the locator that it is made on was handed to it. */
interface Placed {
  link: TracedLink;
  segment: Segment;
  isGiven: boolean;
}

interface ItemCall extends Pick<Surroundings, 'isAround'> {
  /** Its source that other items go through too. */
  shared: Set<Node>;
  /** Each thing that picked the item. */
  item: string[];
}

/** The calls of one locator that serve other items too: a helper's, a loop's, or those of a list that is narrowed. */
export class ItemCalls {
  readonly #calls = new Map<TracedLink, ItemCall>();
  readonly #values: string[];
  readonly #known: string[];

  /** `renamed` are tokens that the whole page has taken, and so all items. */
  constructor(segments: Segment[], renamed: string[]) {
    const chain = segments.flatMap((segment, index) =>
      segment.links.map((link) => ({ link, segment, isGiven: isGiven(segments, index) })),
    );
    for (const [index, { link }] of chain.entries()) this.#calls.set(link, itemCallAt(chain, index));
    const links = chain.map(({ link }) => link);
    this.#values = [...links.flatMap(argumentsOf), ...links.filter(isInTest).flatMap(({ parts }) => textsIn(parts))];
    this.#known = [...links.flatMap(({ parts }) => sourcesOf(parts)), ...renamed];
  }

  /** Whether `parts`, written in place of these calls, may fit only the item that was seen. */
  fitOneItem(links: TracedLink[], parts: Part[], isAround = false): boolean {
    // Nothing can be said of all the selectors that a helper may be given, nor do all test ids spell a text.
    const takesAnySelector = (link: TracedLink): boolean =>
      link.selector
        ? isArgument(link.selector.text)
        : link.method === 'getByTestId' && stringsOf(link).some(isArgument) && textsIn(parts).length > 0;
    const stale = links.flatMap((link) => link.parts);
    return (
      links.some(takesAnySelector) || singlesOut(stale, parts, { values: this.#values, known: this.#known, isAround })
    );
  }

  /** Notes on each edit of shared source if, by making `link` give `parts`, it may fit only the item that was seen. */
  mark(link: TracedLink, parts: Part[], options: Option[]): Option[] {
    const call = this.#calls.get(link);
    if (!call || call.shared.size === 0 || options.length === 0) return options;
    if (!this.fitOneItem([link], parts, call.isAround)) return options;
    return options.map((option) => ({
      ...option,
      claims: new Map(
        [...option.claims].map(([node, claim]) => [
          node,
          claim.edits.length > 0 && call.shared.has(node) ? { ...claim, onlyFor: call.item } : claim,
        ]),
      ),
    }));
  }
}

/** Leaves out the options with an edit that may fit only one item, unless heals with other arguments need it too. */
export function withoutOneItemEdits(lists: Option[][]): Option[][] {
  const items = new Map<Node, Map<string, string[][]>>();
  for (const { node, signature, onlyFor } of lists.flat().flatMap(({ claims }) => [...claims.values()])) {
    if (!onlyFor) continue;
    const bySignature = items.get(node) ?? new Map<string, string[][]>();
    items.set(node, bySignature);
    addTo(bySignature, signature, onlyFor);
  }
  const varies = new Map<string[][], boolean[]>();
  const isGeneral = ({ claims }: Option): boolean =>
    [...claims.values()].every(({ node, signature, onlyFor }) => {
      const all = onlyFor && items.get(node)?.get(signature);
      if (!all) return true;
      const known = varies.get(all) ?? [];
      varies.set(all, known);
      return onlyFor.every((value, index) => {
        known[index] ??= all.some((item) => item[index] !== value);
        return known[index];
      });
    });
  return lists.map((list) => list.filter(isGeneral));
}

function itemCallAt(chain: Placed[], index: number): ItemCall {
  const { link, segment, isGiven } = chain[index] as Placed;
  const { call } = link;
  const varies = (other: TracedLink): boolean =>
    other.hasOtherVariables ||
    stringsOf(other)
      .flatMap(needsOf)
      .some((need) => !call || !isSettledAt(need, call));
  const picksOf = (other: TracedLink): string[] =>
    other.hasOtherVariables ? [sourcesOf(other.parts).join()] : argumentsOf(other);
  const later = chain.slice(index + 1);
  const end = later.findIndex((next) => !next.link.parts.every(({ narrows }) => narrows));
  const narrowing = later.slice(0, end < 0 ? undefined : end);
  const root = isGiven ? chain.filter((_, at) => at < index && chain[at]?.segment !== segment) : [];
  const rootParts = root.flatMap((each) => each.link.parts);

  const narrowedElsewhere = isInTest(link) ? [] : narrowing.filter((next) => next.segment !== segment);
  const picking = [...chain.slice(0, index + 1), ...narrowing].map((each) => each.link).filter(varies);
  const own = [...picking.flatMap(picksOf), ...narrowedElsewhere.map((next) => sourcesOf(next.link.parts).join())];
  // Before the call that picks the item, this one is its scope.
  const picks = (next: Placed): boolean =>
    isInTest(link) ? varies(next.link) : stringsOf(next.link).flatMap(needsOf).length > 0;
  const below = own.length > 0 ? undefined : later.find(picks);
  const item = [...own, ...(below ? picksOf(below.link) : []), ...(isGiven ? [sourcesOf(rootParts).join()] : [])];
  const isShared = item.length > 0;
  const shared = [
    ...(isShared && call ? [call.node] : []),
    ...stringsOf(link).flatMap((text) => sharedIn(text, isShared)),
  ];
  const isRootAnItem = textsIn(rootParts).length > 0 || rootParts.some(({ narrows }) => narrows);
  return {
    shared: new Set([...shared, ...(isShared ? innerCallsOf(link) : [])]),
    item: isShared ? item : argumentsOf(link),
    isAround: isShared && own.length === 0 && !isRootAnItem,
  };
}

/** Whether a segment goes on from a locator that its caller chose. */
function isGiven(segments: Segment[], index: number): boolean {
  const { receiver } = segments[index] as Segment;
  const last = segments[index - 1]?.links.at(-1);
  if (!receiver || !last?.call || receiver.source.testAround(receiver.node)) return false;
  return isInTest(last) || !names(receiver, last.call);
}

const isInTest = ({ call }: TracedLink): boolean => Boolean(call?.source.testAround(call.node));
const sourcesOf = (parts: Part[]): string[] => parts.map(({ source }) => source);

const textsIn = (parts: Part[]): string[] =>
  parts.flatMap(({ source }) => unitsOf(source).flatMap(textsOf)).map(({ value }) => value);

const innerCallsOf = ({ inputs }: TracedLink): Node[] =>
  [...inputs.values()]
    .flatMap(({ inner = [] }) => inner.flatMap(({ links }) => links))
    .flatMap((link) => [...(link.call ? [link.call.node] : []), ...innerCallsOf(link)]);

/** Whether a whole string is chosen anew for each use. */
const isArgument = (text: Text): boolean =>
  text.kind === 'opaque' || (text.kind === 'reference' && (text.needs.length > 0 || text.targets.some(isArgument)));

function argumentsOf(link: TracedLink): string[] {
  const within = (text: Text): string[] => {
    if (text.kind === 'filled') return [...within(text.form), text.filling.value];
    return isArgument(text) ? [text.value] : textsBelow(text).flatMap(within);
  };
  return stringsOf(link).flatMap(within);
}

/** The pieces of a string that stay the same from one item to the next. An argument belongs to its item. */
function sharedIn(text: Text, isShared: boolean): Node[] {
  const isOwn = text.kind === 'reference' && text.needs.length > 0;
  const hasHoles = text.kind === 'filled' || (text.kind === 'template' && needsOf(text).length > 0);
  const serves = !isOwn && (isShared || hasHoles);
  return [...(serves ? [text.node] : []), ...textsBelow(text).flatMap((below) => sharedIn(below, serves))];
}
