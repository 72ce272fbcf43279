import type { Node } from '@babel/types';
import { addTo } from '../../portable/add-to.js';
import { BEAM, type Claim, editsOf, type Option } from './option.js';

const MAX_STEPS = 3000; // Past this, the best choice so far stands.

/** The options that one list still has, cheapest first. */
interface Open {
  index: number;
  left: Option[];
}

/** Given all the edits, the sets of them that must not be made together. */
export type FindFaults = (edits: Map<Node, Claim>) => Claim[][];

/**
 * Takes one option from each list, so that all agree and the total cost is least. Each list is sorted by cost, and ends
 * with the option that changes nothing. Of each set of edits that is at fault, the one that is missed least is given up.
 */
export function chooseJointly(lists: Option[][], findFaults: FindFaults): Option[] {
  let open = lists.map((left, index): Open => ({ index, left }));
  for (;;) {
    const solved = groupsOf(open)
      .flatMap((group) => search(group, { steps: MAX_STEPS + group.length }) ?? group.map(unchanged))
      .sort((a, b) => a.index - b.index);
    const chosen = solved.map(firstOf);
    const faults = findFaults(new Map(chosen.flatMap(editsOf).map((claim) => [claim.node, claim])));
    if (faults.length === 0) return chosen;
    open = withoutFaults(open, chosen, faults);
  }
}

const firstOf = ({ left }: Open): Option => left[0] as Option;
const unchanged = ({ index, left }: Open): Open => ({ index, left: left.slice(-1) });
const costOf = (lists: Open[]): number =>
  lists.reduce((sum, { left }) => sum + (left[0]?.cost ?? Number.POSITIVE_INFINITY), 0);

/** Narrows the lists until their first options agree. It decides one piece of source at a time, for all lists at once. */
function search(lists: Open[], budget: { steps: number }): Open[] | undefined {
  const node = mostDisputed(lists);
  if (!node) return lists;
  const tries = signaturesFor(node, lists)
    .map((signature) => {
      const fits = ({ claims }: Option): boolean => (claims.get(node)?.signature ?? signature) === signature;
      const narrowed = lists.map(({ index, left }) => ({ index, left: left.filter(fits) }));
      return { narrowed, least: costOf(narrowed) };
    })
    .filter(({ least }) => Number.isFinite(least))
    .sort((a, b) => a.least - b.least);
  let best: Open[] | undefined;
  for (const [order, { narrowed, least }] of tries.entries()) {
    if ((best && least >= costOf(best) - 1e-9) || (order > 0 && budget.steps-- <= 0)) break;
    const found = searchApart(narrowed, budget);
    if (found && (!best || costOf(found) < costOf(best) - 1e-9)) best = found;
  }
  return best;
}

/** Once a page object is decided, the tests that share nothing else no longer depend on each other. */
function searchApart(lists: Open[], budget: { steps: number }): Open[] | undefined {
  const solved: Open[][] = [];
  for (const group of groupsOf(lists)) {
    const found = search(group, budget);
    if (!found) return undefined;
    solved.push(found);
  }
  return solved.flat();
}

/** Of the pieces on which the first options disagree, the one on which most of them rest. */
function mostDisputed(lists: Open[]): Node | undefined {
  const [most] = [...signaturesIn(lists.map(firstOf))]
    .filter(([, signatures]) => isDisputed(signatures))
    .sort(([, a], [, b]) => b.length - a.length);
  return most?.[0];
}

/** What may be made of a piece: the edits that most lists would accept, or nothing. */
function signaturesFor(node: Node, lists: Open[]): string[] {
  const votes = new Map<string, number>();
  for (const { left } of lists) {
    for (const signature of new Set(left.map(({ claims }) => claims.get(node)?.signature)))
      if (signature) votes.set(signature, (votes.get(signature) ?? 0) + 1);
  }
  const edits = [...votes].sort(([, a], [, b]) => b - a).map(([signature]) => signature);
  return [...edits.slice(0, BEAM), ''];
}

function signaturesIn(options: Option[]): Map<Node, string[]> {
  const signatures = new Map<Node, string[]>();
  for (const { claims } of options) for (const [node, { signature }] of claims) addTo(signatures, node, signature);
  return signatures;
}

const isDisputed = (signatures: string[]): boolean => signatures.some((signature) => signature !== signatures[0]);

/** Lists that no disputed piece connects are chosen from separately. */
function groupsOf(lists: Open[]): Open[][] {
  const signatures = signaturesIn(lists.flatMap(({ left }) => left));
  const disputed = new Set([...signatures].filter(([, each]) => isDisputed(each)).map(([node]) => node));
  const nodesOf = ({ left }: Open): Node[] =>
    [...new Set(left.flatMap(({ claims }) => [...claims.keys()]))].filter((node) => disputed.has(node));
  const restingOn = new Map<Node, Open[]>();
  for (const list of lists) for (const node of nodesOf(list)) addTo(restingOn, node, list);
  const ungrouped = new Set(lists);
  const groups: Open[][] = [];
  for (const start of lists) {
    if (!ungrouped.delete(start)) continue;
    const group = [start];
    for (const list of group) {
      for (const node of nodesOf(list)) {
        for (const other of restingOn.get(node) ?? []) if (ungrouped.delete(other)) group.push(other);
        restingOn.delete(node);
      }
    }
    groups.push(group);
  }
  return groups;
}

function withoutFaults(lists: Open[], chosen: Option[], faults: Claim[][]): Open[] {
  const makes = ({ claims }: Option, { node, signature }: Claim): boolean => claims.get(node)?.signature === signature;
  const losses = new Map<Node, number>();
  for (const [index, option] of chosen.entries()) {
    for (const edit of editsOf(option)) {
      const next = lists[index]?.left.find((other) => !makes(other, edit)) as Option;
      losses.set(edit.node, (losses.get(edit.node) ?? 0) + next.cost - option.cost);
    }
  }
  const lossOf = ({ node }: Claim): number => losses.get(node) ?? 0;
  const givenUp = new Map<Node, string>();
  for (const edits of faults) {
    const [least] = edits.toSorted((a, b) => lossOf(a) - lossOf(b));
    if (least && !edits.some(({ node }) => givenUp.has(node))) givenUp.set(least.node, least.signature);
  }
  const isAllowed = (option: Option): boolean =>
    editsOf(option).every(({ node, signature }) => givenUp.get(node) !== signature);
  return lists.map(({ index, left }) => ({ index, left: left.filter(isAllowed) }));
}
