/** How much of a page is read. Past `elements` the matcher refuses; the others cut short what is described. */
export const LIMITS = {
  elements: 100_000,
  /** Nesting that is followed down for text. */
  depth: 200,
  /** Ancestors that are kept for each element. */
  lineage: 24,
  textLength: 160,
  /** Text nodes that are read in one element. */
  texts: 24,
  listItems: 30,
  /** Look-alikes on each side of an element, and again as many with its very name. */
  rivals: 5,
  knownNames: 80,
  frames: 20,
  /** Elements that are searched for a text of which only a digest was stored. */
  sealedSearch: 10_000,
};
