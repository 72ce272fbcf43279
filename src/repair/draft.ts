/** A way to write something, and how far it strays from what the team wrote or how little it will last. */
export interface Draft {
  text: string;
  cost: number;
}

export const cheapest = <Item extends { cost: number }>(items: Item[], count: number): Item[] =>
  items.toSorted((a, b) => a.cost - b.cost).slice(0, count);
