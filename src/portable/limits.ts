/** How much of a page is read. Past `elements` the matcher refuses; the others cut short what is described. */
export const LIMITS = {
  elements: 100_000,
  depth: 200, // Nesting that is followed down for text.
  lineage: 24, // Ancestors that are kept for each element.
  textLength: 160,
  texts: 24, // Text nodes that are read in one element.
  quotedName: 60, // Characters that a diagnosis quotes of a name, and of a message.
  quotedMessage: 200,
  listItems: 30,
  rivals: 5, // Look-alikes on each side of an element, and again as many with its very name.
  knownNames: 80,
  frames: 20,
  outlinedElements: 20_000, // The text of a larger page is not read for an action's effect.
  changedLines: 24, // Lines of text that are kept of one change to a page.
  sealedSearch: 10_000, // Elements that are searched for a text of which only a digest was stored.
};

export const DISTINCT = 8; // From this length, a value is no ordinary word, and counts in any case and place.
