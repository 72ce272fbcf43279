import type { Node } from '@babel/types';
import { MAX_STEPS } from '../thresholds.js';
import { agree, editsOf, merge, NOTHING, type Option } from './option.js';

/**
 * Takes one option from each list, so that all agree and the total cost is least. Each list is sorted by cost, and ends
 * with the option that changes nothing. `isHarmful` can veto a set of edits as a whole.
 */
export function chooseJointly(lists: Option[][], isHarmful: (all: Option) => boolean): Option[] {
  const chosen = new Map<Option[], Option>();
  for (const group of groupsOf(lists)) {
    for (const [list, option] of search(group, isHarmful)) chosen.set(list, option);
  }
  return lists.map((list) => chosen.get(list) as Option);
}

/** Lists that no edit connects are chosen from separately. */
function groupsOf(lists: Option[][]): Option[][][] {
  const edited = new Set(lists.flat().flatMap((option) => editsOf(option).map(({ node }) => node)));
  let groups: { nodes: Set<Node>; lists: Option[][] }[] = [];
  for (const list of lists) {
    const nodes = [...new Set(list.flatMap(({ claims }) => [...claims.keys()]))].filter((node) => edited.has(node));
    const joined = groups.filter((group) => nodes.some((node) => group.nodes.has(node)));
    groups = groups.filter((group) => !joined.includes(group));
    groups.push({
      nodes: new Set([...nodes, ...joined.flatMap((group) => [...group.nodes])]),
      lists: [...joined.flatMap((group) => group.lists), list],
    });
  }
  return groups.map((group) => group.lists);
}

function search(lists: Option[][], isHarmful: (all: Option) => boolean): [Option[], Option][] {
  let best = lists.map((list): [Option[], Option] => [list, list.at(-1) as Option]);
  let bestCost = best.reduce((sum, [, option]) => sum + option.cost, 0);
  let steps = 0;

  function extend(taken: [Option[], Option][], all: Option, open: { list: Option[]; left: Option[] }[]): void {
    const least = open.reduce((sum, { left }) => sum + (left[0]?.cost ?? Number.POSITIVE_INFINITY), all.cost);
    if (least >= bestCost - 1e-9 || steps++ > MAX_STEPS + lists.length) return;
    const [next, ...rest] = open.toSorted((a, b) => a.left.length - b.left.length);
    if (!next) {
      if (!isHarmful(all)) [best, bestCost] = [taken, all.cost];
      return;
    }
    // Trying first what suits the others best finds a good choice at once, and that cuts off most of the rest.
    const tries = next.left.map((option) => {
      const narrowed = rest.map(({ list, left }) => ({ list, left: left.filter((other) => agree(other, option)) }));
      const cost = narrowed.reduce((sum, { left }) => sum + (left[0]?.cost ?? Number.POSITIVE_INFINITY), option.cost);
      return { option, narrowed, cost };
    });
    for (const { option, narrowed } of tries
      .filter(({ cost }) => Number.isFinite(cost))
      .sort((a, b) => a.cost - b.cost)) {
      extend([...taken, [next.list, option]], merge(all, option), narrowed);
    }
  }
  extend(
    [],
    NOTHING,
    lists.map((list) => ({ list, left: list })),
  );
  return best;
}
