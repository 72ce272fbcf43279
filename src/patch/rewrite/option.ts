import type { Node } from '@babel/types';
import type { Edit } from '../fix-plan.js';
import type { At } from '../source/source-file.js';

export const BEAM = 16; // Enough to leave the joint search a choice, and to keep a long chain quick.

/** What each way of writing a heal costs. The cheapest set that agrees wins. A place in the engine's ranking is 1. */
export const COST = {
  text: 0.1, // Editing a string, plus up to 1 for how much of it changes.
  reference: 0.3, // Going through a name: where either would do, the edit stays near the use.
  addOrDropCall: 0.6, // The other calls stay as they were written.
  replaceCall: 1.2, // As much as dropping one call and adding another.
  engineString: 6, // `role=button[name=…]` in a string reads worse than `getByRole`.
  loosen: 4, // A parameter that had to match exactly now matches as a substring.
  bypassDefinition: 14, // Leaving a stale constant or helper behind is worse than any alternative that mends it.
  dropListItem: 14, // So is losing an item of `a, b`, which may be there for another page.
  restartAtPage: 25, // And leaving a stale page-object locator behind.
  brittle: 50, // Any lasting selector is better, however it has to be written.
  noFix: 1000, // Any fix is better than none.
};

/** One way to make a locator's source give a new selector. */
export interface Option {
  cost: number;
  /** Every piece of source that the result rests on. Two options agree if they make the same of those they share. */
  claims: Map<Node, Claim>;
  brittle?: string | undefined;
}

/** A piece of source and its edits. With none, it must stay as it is. */
export interface Claim extends At {
  edits: Edit[];
  signature: string;
  /** The edits may fit only the item that these arguments picked, though other items go through them. */
  onlyFor?: string[];
}

export const NOTHING: Option = { cost: 0, claims: new Map() };

export function claim({ source, node }: At, edits: Edit[] = [], cost = 0): Option {
  const signature = edits.length > 0 ? JSON.stringify(edits) : '';
  return { cost, claims: new Map([[node, { source, node, edits, signature }]]) };
}

export function keep(pieces: At[]): Option {
  return { cost: 0, claims: new Map(pieces.flatMap((piece) => [...claim(piece).claims])) };
}

export function agree(a: Option, b: Option): boolean {
  for (const [node, { signature }] of a.claims) {
    if ((b.claims.get(node)?.signature ?? signature) !== signature) return false;
  }
  return true;
}

export function merge(a: Option, b: Option): Option {
  return { cost: a.cost + b.cost, claims: new Map([...a.claims, ...b.claims]) };
}

/** The cheapest ways to take one option from each list. */
export function combine(...lists: Option[][]): Option[] {
  return lists.reduce(
    (partial, list) => cheapest(partial.flatMap((a) => list.filter((b) => agree(a, b)).map((b) => merge(a, b)))),
    [NOTHING],
  );
}

export function cheapest(options: Option[]): Option[] {
  return options.toSorted((a, b) => a.cost - b.cost).slice(0, BEAM);
}

export function costing(cost: number, options: Option[]): Option[] {
  return options.map((option) => ({ ...option, cost: option.cost + cost }));
}

export function editsOf({ claims }: Option): Claim[] {
  return [...claims.values()].filter(({ edits }) => edits.length > 0);
}
